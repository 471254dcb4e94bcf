#include "audit/payments/evidence.h"

#include "audit/archive/collect.h"
#include "audit/payments/resemblance.h"

/* A call that was not found needs the archive from its floor, or from a block before this time. */
typedef struct {
    uint64_t before;
    uint64_t floor;
    uint64_t last_early_block; /* set for the first need that each block serves */
} Need;

typedef struct {
    LIST(Need) needs;
    const Rules *rules;
} Needs;

static int compare_needs(const void *a, const void *b) {
    return compare_u64(((const Need *)a)->before, ((const Need *)b)->before);
}

static bool note_early_block(void *context, const Block *block, ChainPlace place, Error *error) {
    (void)error;
    Needs *all = context;
    if (place.above_tip || !HAS(block->time) ||
        (all->rules->profile->backdates_unstamped_blocks && !HAS(block->tx.stamp)))
        return true;
    size_t first = 0;
    for (size_t end = all->needs.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (all->needs.items[middle].before > block->time.value)
            end = middle;
        else
            first = middle + 1;
    }
    if (first < all->needs.count)
        all->needs.items[first].last_early_block = block->id;
    return true;
}

static uint64_t lowest_block_named(const Judgement *judgement, const History *history) {
    const Verdict *verdict = judgement->verdict;
    uint64_t lowest = verdict->lacks_coverage ? 0 : judgement_block(judgement);
    if (verdict->suspect)
        lowest = min_size(lowest, verdict->suspect->block);
    FOR_EACH (send, judgement->intent->sends)
        lowest = history_proves(history, send->block) ? min_size(lowest, send->block) : lowest;
    return lowest;
}

/* A further pass must leave the ledger's own proof as it is. */
static Ledger unproven_copy(const Ledger *ledger) {
    Ledger copy = *ledger;
    copy.proof = (Proof){0};
    return copy;
}

static bool find_lowest_needed(const Ledger *ledger, const EvidenceFor *claims, uint64_t *lowest,
                               Error *error) {
    const History *history = &ledger->proof.history;
    Needs all = {.rules = &ledger->rules};
    *lowest = history->log_length - 1;
    FOR_EACH (judgement, *claims->judgements) {
        if (judgement->ledger != ledger)
            continue;
        const Intent *intent = judgement->intent;
        /* That nothing resembles a call shows only in the days before it, whatever its floor. */
        bool is_resent = judgement->action == ACTION_RESEND;
        Need need = {
            time_minus(time_minus(intent_time(intent).value, is_resent ? LOOK_BACK : FUTURE_DRIFT),
                       ledger->rules.margin),
            history->ids_may_be_higher || is_resent ? 0 : intent->floor, 0};
        *lowest = min_size(*lowest, lowest_block_named(judgement, history));
        if (judgement->verdict->rests_on_coverage || is_resent)
            LIST_PUSH(all.needs, need);
    }
    FOR_EACH (finding, *claims->findings)
        if (!finding->ledger || principal_equal(finding->ledger, &ledger->canister))
            FOR_EACH (block, finding->blocks)
                *lowest = min_size(*lowest, *block);
    LIST_SORT(all.needs, compare_needs);
    Ledger again = unproven_copy(ledger);
    if (all.needs.count && ledger->rules.profile->is_named &&
        !ledger_prove(&again, claims->settings, &(BlockConsumer){note_early_block, .context = &all},
                      error))
        return false;
    uint64_t early = 0;
    FOR_EACH (need, all.needs) {
        early = need->last_early_block > early ? need->last_early_block : early;
        *lowest = min_size(*lowest, early > need->floor ? early : need->floor);
    }
    return true;
}

/* The numbers keep the order, and keep equal names apart. A database's companion follows it, and
 * SQLite finds it by their common name. */
static bool copy_files(const Archive *archive, const char *folder, Error *error) {
    size_t number = 0;
    for (size_t i = 0; i < archive->files.count; i++) {
        const InputFile *file = archive->files.items[i];
        number = is_database_companion(file->location) ? number : i;
        if (!input_file_copy(
                file, lasting_printf("%s/%06zu-%s", folder, number, path_name(file->path)), error))
            return false;
    }
    return true;
}

bool evidence_write(const Ledger *ledger, const EvidenceFor *claims, const char *folder,
                    Error *error) {
    const Proof *proof = &ledger->proof;
    if (!folder_create(folder, error))
        return false;
    if (proof->history.defect || proof->ids_are_made_up ||
        (proof->warnings.per_kind[PROBLEM_ABOVE_TIP] && claims->whole))
        return copy_files(&ledger->archive, folder, error);
    uint64_t from = 0;
    bool can_cut = !claims->whole && proof->history.log_length &&
                   (!proof->has_tip || ledger_index_suffices(ledger));
    if (can_cut && !find_lowest_needed(ledger, claims, &from, error))
        return false;
    Ledger again = unproven_copy(ledger);
    return ledger_pack(&again, claims->settings, folder,
                       from > proof->history.first_proven ? from : NO_BLOCK, &(Packed){0}, error);
}
