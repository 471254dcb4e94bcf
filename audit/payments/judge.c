#include "audit/payments/standing.h"
#include "audit/payments/steps.h"
#include "audit/payments/unjournaled.h"

/* All that looks at one ledger's blocks. */
typedef struct {
    Matcher matcher;
    Watch watch;
    Unjournaled *unjournaled; /* or NULL */
} Watchers;

static void start_search(Watchers *watchers, Judgement *judgement) {
    const Intent *intent = judgement->intent;
    BlockIds ruled_out = {0};
    judgement->watch = &watchers->watch;
    for (const SettlementRecord *record = judgement->records; record; record = record->next) {
        if (record->ruling == RULING_NOT_ORIGINAL)
            LIST_PUSH(ruled_out, record->block);
        else if (record->block != NO_BLOCK)
            watch_add(&watchers->watch, record->block)->is_settled = true;
    }
    if (!intent->fault && call_is_searchable(&intent->call))
        matcher_add(&watchers->matcher, (Search){.call = &intent->call,
                                                 .floor = intent->floor,
                                                 .ruled_out = ruled_out.items,
                                                 .ruled_out_count = ruled_out.count,
                                                 .owner = judgement});
}

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    Watchers *watchers = context;
    Matcher *matcher = &watchers->matcher;
    matcher_take(matcher, block, place);
    if (watchers->unjournaled && !matcher->claimants.count)
        unjournaled_take(watchers->unjournaled, block);
    WatchedBlock *watched = watch_find(&watchers->watch, block->id);
    if (watched && matcher->claimants.count)
        watched->original_of = matcher->searches.items[matcher->claimants.items[0]].owner;
    return !watched || block_keep(block, &watched->block, error);
}

static void judge(Judgement *judgement, const Ledgers *ledgers, const Matcher *matcher) {
    const Intent *intent = judgement->intent;
    const Ledger *ledger = judgement->ledger;
    Case known = {.call = &intent->call,
                  .fault = intent->fault,
                  .ledger = &intent->ledger,
                  .archive_lacks_name = ledgers->count && !ledgers->items[0].has_canister,
                  .search = judgement->search,
                  .matcher = matcher,
                  .rules = ledger ? &ledger->rules : NULL,
                  .history = ledger ? &ledger->proof.history : NULL};
    if (known.search)
        known.delivery = delivery_of(intent, known.rules, known.history);
    judgement->verdict = verdict_of(&known);
    if (!known.search)
        judgement->verdict.can_still_land =
            unsearched_call_may_land(intent, known.rules, known.history);
}

bool judge_all(Judgements *judgements, const Ledgers *ledgers, const Settings *settings,
               JudgeOptions options, Findings *findings, Error *error) {
    Watchers *all = allocate(ledgers->count, sizeof *all);
    for (size_t i = 0; i < ledgers->count; i++) {
        all[i].matcher.rules = ledgers->items[i].rules;
        if (options.watched != NO_BLOCK)
            watch_add(&all[i].watch, options.watched);
    }
    FOR_EACH (judgement, *judgements) {
        judgement->ledger = ledgers_find(ledgers, &judgement->intent->ledger);
        if (judgement->ledger)
            start_search(&all[judgement->ledger - ledgers->items], judgement);
    }
    for (size_t i = 0; i < ledgers->count; i++) {
        if (options.is_complete)
            all[i].unjournaled = unjournaled_start(&ledgers->items[i], judgements);
        if (!ledger_prove(&ledgers->items[i], settings, &(BlockConsumer){take_block, &all[i]},
                          error))
            return false;
        FOR_EACH (search, all[i].matcher.searches)
            ((Judgement *)search->owner)->search = search;
    }
    FOR_EACH (judgement, *judgements) {
        judge(judgement, ledgers,
              judgement->ledger ? &all[judgement->ledger - ledgers->items].matcher : NULL);
        settlements_apply(judgement, findings);
    }
    for (size_t i = 0; options.is_complete && i < ledgers->count; i++)
        unjournaled_report(all[i].unjournaled, judgements, findings);
    return true;
}
