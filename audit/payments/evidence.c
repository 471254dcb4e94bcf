#include "audit/payments/evidence.h"

#include "audit/archive/collect.h"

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

static uint64_t lowest_block_named(const Facts *call, const History *history) {
    uint64_t lowest = call->verdict.lacks_coverage ? 0 : call->execution.block;
    FOR_EACH (block, call->resembling->blocks)
        lowest = min_u64(lowest, *block);
    FOR_EACH (send, call->intent->sends)
        lowest = history_proves(history, send->block) ? min_u64(lowest, send->block) : lowest;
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
    FOR_EACH (judgement, claims->calls->judgements) {
        const Facts *call = judgement->facts;
        const Intent *intent = call->intent;
        if (call->ledger->archive != ledger)
            continue;
        /* That nothing resembles a call shows only in the days before it, whatever its floor. */
        bool needs_span =
            call->execution.fate == FATE_NOT_EXECUTED && judgement->action != ACTION_DONE;
        Need need = {time_minus(time_minus(intent_time(intent).value,
                                           needs_span ? ledger->rules.look_back : FUTURE_DRIFT),
                                ledger->rules.margin),
                     history->ids_may_be_higher || needs_span ? 0 : intent->floor, 0};
        *lowest = min_u64(*lowest, lowest_block_named(call, history));
        if (call->verdict.rests_on_coverage || needs_span)
            LIST_PUSH(all.needs, need);
    }
    FOR_EACH (finding, claims->calls->findings)
        if (!finding->ledger || principal_equal(finding->ledger, &ledger->canister))
            FOR_EACH (block, finding->blocks)
                *lowest = min_u64(*lowest, *block);
    LIST_SORT(all.needs, compare_needs);
    Ledger again = unproven_copy(ledger);
    if (all.needs.count && ledger->rules.profile->is_named &&
        !ledger_prove(&again, claims->settings, &(BlockConsumer){note_early_block, .context = &all},
                      error))
        return false;
    uint64_t early = 0;
    FOR_EACH (need, all.needs) {
        early = need->last_early_block > early ? need->last_early_block : early;
        *lowest = min_u64(*lowest, early > need->floor ? early : need->floor);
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
