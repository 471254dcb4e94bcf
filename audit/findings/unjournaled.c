#include "audit/findings/unjournaled.h"

#include "audit/describe.h"

#include <inttypes.h>

static uint64_t pattern_of(const Transaction *tx) {
    Facets facets = facets_of(tx);
    return quick_hash(bytes_of(facets.hash, sizeof facets.hash));
}

static bool count_unstamped(Unjournaled *unjournaled, const Transaction *tx, int change,
                            bool *had_one) {
    uint64_t pattern = pattern_of(tx);
    Bytes key = bytes_of(&pattern, sizeof pattern);
    size_t count = dict_get(&unjournaled->unstamped, key);
    count = count == DICT_MISSING ? 0 : count;
    *had_one = count > 0;
    return (change < 0 && !count) ||
           dict_put(&unjournaled->unstamped, arena_copy(&unjournaled->arena, key),
                    count + (size_t)change);
}

static bool add_intent(Unjournaled *unjournaled, const Intent *intent) {
    const Rules *rules = &unjournaled->ledger->rules;
    TimeField stamp = intent->call.asked.stamp;
    bool had_one = false;
    if (HAS(stamp)) {
        uint64_t end = time_plus(stamp.value, rules_window_or_default(rules));
        unjournaled->period_start =
            min_size(unjournaled->period_start, time_minus(stamp.value, FUTURE_DRIFT));
        unjournaled->period_end = end > unjournaled->period_end ? end : unjournaled->period_end;
    } else if (intent->call.asked.operation && fate_by_answers(intent) == FATE_UNKNOWN) {
        Transaction expected = rules_map_call(rules, &intent->call);
        if (!count_unstamped(unjournaled, &expected, 1, &had_one))
            return false;
    }
    /* An answer, a settlement and a lookalike may each still explain a block that is kept. */
    unjournaled->most_kept += intent->sends.count + 2;
    return dict_put(&unjournaled->callers, principal_bytes(&intent->call.caller), 0);
}

bool unjournaled_start(Unjournaled *unjournaled, const Ledger *ledger, const Judgements *judgements,
                       Error *error) {
    *unjournaled =
        (Unjournaled){.ledger = ledger, .period_start = UINT64_MAX, .most_kept = LIMIT_UNJOURNALED};
    FOR_EACH (judgement, *judgements)
        if (judgement->ledger == ledger && !judgement->intent->fault &&
            !add_intent(unjournaled, judgement->intent))
            return FAIL_MEMORY(error);
    return true;
}

static const AccountField *maker_of(const Transaction *tx, const Rules *rules) {
    if (tx->operation == OPERATION_MINT)
        return &rules->minting_account;
    return &tx->party[tx->operation != OPERATION_APPROVE && HAS(tx->party[PARTY_SPENDER])
                          ? PARTY_SPENDER
                          : PARTY_FROM];
}

bool unjournaled_take(Unjournaled *unjournaled, const Block *block, Error *error) {
    const AccountField *maker = maker_of(&block->tx, &unjournaled->ledger->rules);
    TimeField time = HAS(block->time) ? block->time : block->tx.stamp;
    if (!HAS(*maker) || time.value < unjournaled->period_start ||
        time.value > unjournaled->period_end ||
        dict_get(&unjournaled->callers, principal_bytes(&maker->value.owner)) == DICT_MISSING)
        return true;
    bool explained = false;
    if (!HAS(block->tx.stamp) && !count_unstamped(unjournaled, &block->tx, -1, &explained))
        return FAIL_MEMORY(error);
    bool is_full = unjournaled->strays.count == unjournaled->most_kept;
    unjournaled->not_kept += is_full && !explained;
    if (explained || is_full)
        return true;
    StrayBlock stray = {block->id, block->tx};
    transaction_keep(&stray.tx, &unjournaled->arena);
    return (!unjournaled->arena.failed && LIST_PUSH(unjournaled->strays, stray)) ||
           FAIL_MEMORY(error);
}

static int compare_to_stray(const void *id, const void *stray) {
    return compare_u64(*(const uint64_t *)id, ((const StrayBlock *)stray)->id);
}

static void explain(Unjournaled *unjournaled, uint64_t id, bool *explained) {
    const StrayBlock *stray = bsearch(&id, unjournaled->strays.items, unjournaled->strays.count,
                                      sizeof *stray, compare_to_stray);
    if (stray)
        explained[stray - unjournaled->strays.items] = true;
}

static void explain_all(Unjournaled *unjournaled, const Judgement *judgement, bool *explained) {
    explain(unjournaled, judgement_block(judgement), explained);
    FOR_EACH (send, judgement->intent->sends)
        explain(unjournaled, send->block, explained);
    if (judgement->verdict.suspect && judgement->fate == FATE_UNKNOWN)
        explain(unjournaled, judgement->verdict.suspect->block, explained);
    if (judgement->verdict.status != STATUS_FOUND)
        return;
    FOR_EACH (id, judgement->search->respellings)
        explain(unjournaled, *id, explained);
}

void unjournaled_report(Unjournaled *unjournaled, const Judgements *judgements,
                        Findings *findings) {
    const Ledger *ledger = unjournaled->ledger;
    bool *explained =
        unjournaled->strays.count
            ? arena_array(&findings->arena, unjournaled->strays.count, sizeof *explained)
            : NULL;
    if (!explained)
        return;
    FOR_EACH (judgement, *judgements)
        if (judgement->ledger == ledger)
            explain_all(unjournaled, judgement, explained);
    size_t listed = 0;
    FOR_EACH (stray, unjournaled->strays) {
        if (explained[stray - unjournaled->strays.items] ||
            !history_proves(&ledger->proof.history, stray->id))
            continue;
        if (listed++ >= LIMIT_UNJOURNALED) {
            unjournaled->not_kept++;
            continue;
        }
        Buffer what = {0};
        describe_movement(&what, &stray->tx, &ledger->archive.info);
        finding_add_block(findings,
                          finding_add(findings, FINDING_UNJOURNALED, NULL,
                                      "a caller of the journal made block %" PRIu64
                                      ", and no intent explains it: %s",
                                      stray->id, arena_adopt(&findings->arena, &what)),
                          stray->id);
    }
    if (unjournaled->not_kept)
        finding_add(findings, FINDING_UNJOURNALED, NULL,
                    "up to %" PRIu64 " more blocks are unjournaled", unjournaled->not_kept);
}

void unjournaled_free(Unjournaled *unjournaled) {
    dict_free(&unjournaled->callers);
    dict_free(&unjournaled->unstamped);
    free(unjournaled->strays.items);
    arena_free(&unjournaled->arena);
}
