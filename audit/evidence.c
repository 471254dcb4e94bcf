#include "audit/evidence.h"

#include "audit/run.h"
#include "decoders/io/folder.h"
#include "decoders/io/output_file.h"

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
    const Verdict *verdict = &judgement->verdict;
    uint64_t lowest = verdict->rule == 4 ? 0 : judgement_block(judgement);
    if (verdict->suspect)
        lowest = min_size(lowest, verdict->suspect->block);
    FOR_EACH (send, judgement->intent->sends)
        lowest = history_proves(history, send->block) ? min_size(lowest, send->block) : lowest;
    return lowest;
}

static bool scan(const icrc3_options *options, Needs *needs, Error *error) {
    Report scratch = {0};
    bool ok = run_open(options, &scratch, error) &&
              ledger_prove(&scratch.ledgers.items[0], &scratch.settings,
                           &(BlockConsumer){note_early_block, needs}, error);
    report_free(&scratch);
    return ok;
}

static bool find_lowest_needed(const Report *report, const Ledger *ledger,
                               const icrc3_options *options, uint64_t *lowest, Error *error) {
    const History *history = &ledger->proof.history;
    Needs all = {.rules = &ledger->rules};
    bool ok = true;
    *lowest = history->log_length - 1;
    FOR_EACH (judgement, report->judgements) {
        if (judgement->ledger != ledger)
            continue;
        const Intent *intent = judgement->intent;
        Need need = {time_minus(time_minus(intent->call.asked.stamp.value, FUTURE_DRIFT),
                                ledger->rules.margin),
                     history->ids_may_be_higher ? 0 : intent->floor, 0};
        *lowest = min_size(*lowest, lowest_block_named(judgement, history));
        if (judgement->search && judgement->verdict.rule > 4)
            ok = ok && (LIST_PUSH(all.needs, need) || FAIL_MEMORY(error));
    }
    FOR_EACH (finding, report->findings)
        if (!finding->intents.count ||
            principal_equal(&finding->intents.items[0]->ledger, &ledger->canister))
            FOR_EACH (block, finding->blocks)
                *lowest = min_size(*lowest, *block);
    LIST_SORT(all.needs, compare_needs);
    ok = ok && (!all.needs.count || !ledger->rules.profile->is_named || scan(options, &all, error));
    uint64_t early = 0;
    FOR_EACH (need, all.needs) {
        early = need->last_early_block > early ? need->last_early_block : early;
        *lowest = min_size(*lowest, early > need->floor ? early : need->floor);
    }
    free(all.needs.items);
    return ok;
}

static bool copy_files(const Archive *archive, const char *folder, Error *error) {
    Arena arena = {0};
    bool ok = folder_create(folder, error);
    for (size_t i = 0; ok && i < archive->files.count; i++) {
        const char *path = archive->files.items[i];
        const char *slash = strrchr(path, '/');
        ok = output_copy(
            path, arena_printf(&arena, "%s/%06zu-%s", folder, i, slash ? slash + 1 : path), error);
    }
    ok = (!arena.failed || FAIL_MEMORY(error)) && ok;
    arena_free(&arena);
    return ok;
}

bool evidence_write(const Report *report, const Ledger *ledger, const icrc3_options *options,
                    bool whole, const char *folder, Error *error) {
    const Proof *proof = &ledger->proof;
    if (proof->history.defect || proof->ids_are_made_up ||
        (proof->warnings.per_kind[PROBLEM_ABOVE_TIP] && whole))
        return copy_files(&ledger->archive, folder, error);
    PrincipalText canister = principal_text(&ledger->canister);
    icrc3_options own = *options;
    own.archives = ledger->archive.files.items;
    own.archive_count = ledger->archive.files.count;
    own.ledger = ledger->has_canister ? canister.text : NULL;
    uint64_t from = 0;
    bool can_cut =
        !whole && proof->history.log_length && (!proof->has_tip || ledger_index_suffices(ledger));
    if (can_cut && !find_lowest_needed(report, ledger, &own, &from, error))
        return false;
    Report packing = {0};
    bool ok = run_pack(&own, folder, from > proof->history.first_proven ? from : NO_BLOCK, &packing,
                       error);
    report_free(&packing);
    return ok;
}
