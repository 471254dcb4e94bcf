#include "audit/payments/unjournaled.h"

#include "audit/model/describe.h"

/* How many blocks with these accounts and this amount the open calls without a stamp explain. */
typedef struct {
    uint64_t pattern;
    size_t sends_left;
} Unstamped;

static uint64_t pattern_of(const Transaction *tx) {
    Facets facets = facets_of(tx);
    return facets_key(&facets, ALL_FACETS & ~FACET_MEMO);
}

static void add_intent(Unjournaled *unjournaled, const Intent *intent) {
    const Rules *rules = &unjournaled->ledger->rules;
    TimeField time = intent_time(intent);
    TimeField end = HAS(intent->call.asked.stamp) ? (TimeField){0} : call_end(intent, rules);
    if (HAS(time)) {
        unjournaled->period_start =
            min_size(unjournaled->period_start, time_minus(time.value, FUTURE_DRIFT));
        unjournaled->period_end =
            max_u64(unjournaled->period_end,
                    HAS(end) ? end.value : time_plus(time.value, rules_window_or_default(rules)));
    }
    /* An answer, a settlement and a lookalike may each still explain a block that is kept. */
    unjournaled->most_kept += intent->sends.count + 2;
    Party caller_is = intent->call.method ? intent->call.method->caller_is : PARTY_FROM;
    Account own[] = {{.owner = intent->call.caller},
                     call_asked(&intent->call).party[caller_is].value};
    for (size_t i = 0; i < 1U + (intent->call.method != NULL); i++) {
        Account logged = rules_account(rules, &own[i]);
        if (dict_get(&unjournaled->callers, account_holder(&logged)) == DICT_MISSING)
            dict_put(&unjournaled->callers, arena_copy(lasting(), account_holder(&logged)), 0);
    }
}

Unjournaled *unjournaled_start(const Ledger *ledger, const Judgements *judgements) {
    Unjournaled *unjournaled = allocate(1, sizeof *unjournaled);
    *unjournaled =
        (Unjournaled){.ledger = ledger, .period_start = UINT64_MAX, .most_kept = LIMIT_UNJOURNALED};
    FOR_EACH (judgement, *judgements)
        if (judgement->ledger == ledger && !judgement->intent->fault)
            add_intent(unjournaled, judgement->intent);
    return unjournaled;
}

static const AccountField *maker_of(const Transaction *tx, const Rules *rules) {
    if (tx->operation == OPERATION_MINT)
        return &rules->minting_account;
    return &tx->party[tx->operation != OPERATION_APPROVE && HAS(tx->party[PARTY_SPENDER])
                          ? PARTY_SPENDER
                          : PARTY_FROM];
}

void unjournaled_take(Unjournaled *unjournaled, const Block *block) {
    const AccountField *maker = maker_of(&block->tx, &unjournaled->ledger->rules);
    TimeField time = HAS(block->time) ? block->time : block->tx.stamp;
    if (!HAS(*maker) || time.value < unjournaled->period_start ||
        time.value > unjournaled->period_end ||
        dict_get(&unjournaled->callers, account_holder(&maker->value)) == DICT_MISSING)
        return;
    if (unjournaled->strays.count == unjournaled->most_kept) {
        unjournaled->not_kept++;
    } else {
        StrayBlock stray = {block->id, block->tx};
        transaction_keep(&stray.tx, lasting());
        LIST_PUSH(unjournaled->strays, stray);
    }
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

static void explain_all(Unjournaled *unjournaled, const Judgement *judgement, bool *explained,
                        RowSet *unstamped) {
    const Search *search = judgement->search;
    const Suspect *suspect = judgement->fate == FATE_UNKNOWN ? judgement->verdict->suspect : NULL;
    explain(unjournaled, judgement_block(judgement), explained);
    FOR_EACH (send, judgement->intent->sends)
        explain(unjournaled, send->block, explained);
    if (suspect && suspect->likeness == LIKENESS_CANDIDATE) {
        Transaction expected = search_expected(search);
        ((Unstamped *)row_set_obtain(unstamped, &(uint64_t){pattern_of(&expected)}))->sends_left +=
            judgement->intent->sends.count;
    } else if (suspect) {
        explain(unjournaled, suspect->block, explained);
    }
    if (judgement->verdict->status != STATUS_FOUND ||
        &judgement->matcher->searches.items[search->first_equal] != search)
        return;
    FOR_EACH (id, search->originals)
        explain(unjournaled, *id, explained);
    FOR_EACH (id, search->respellings)
        explain(unjournaled, *id, explained);
}

void unjournaled_report(Unjournaled *unjournaled, const Judgements *judgements,
                        Findings *findings) {
    const Ledger *ledger = unjournaled->ledger;
    if (!unjournaled->strays.count)
        return;
    bool *explained = allocate(unjournaled->strays.count, sizeof *explained);
    RowSet unstamped = {.key_size = sizeof(uint64_t), .row_size = sizeof(Unstamped)};
    FOR_EACH (judgement, *judgements)
        if (judgement->ledger == ledger)
            explain_all(unjournaled, judgement, explained, &unstamped);
    size_t listed = 0;
    FOR_EACH (stray, unjournaled->strays) {
        if (explained[stray - unjournaled->strays.items] ||
            !history_proves(&ledger->proof.history, stray->id))
            continue;
        Unstamped *alike = row_set_find(&unstamped, &(uint64_t){pattern_of(&stray->tx)});
        if (alike && alike->sends_left) {
            alike->sends_left--;
            continue;
        }
        if (listed++ >= LIMIT_UNJOURNALED) {
            unjournaled->not_kept++;
            continue;
        }
        Buffer what = {0};
        describe_movement(&what, &stray->tx, &ledger->archive.info);
        finding_add_block(finding_add(findings, FINDING_UNJOURNALED,
                                      "a caller of the journal made block %" PRIu64
                                      ", and no intent explains it: %s",
                                      stray->id, arena_adopt(lasting(), &what)),
                          stray->id);
    }
    if (unjournaled->not_kept)
        finding_add(findings, FINDING_UNJOURNALED, "up to %" PRIu64 " more blocks are unjournaled",
                    unjournaled->not_kept);
}
