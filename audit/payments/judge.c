/* Puts each intent of a journal to the blocks of its ledger. */
#include "audit/match/candidates.h"
#include "audit/payments/standing.h"
#include "audit/payments/steps.h"
#include "audit/payments/unjournaled.h"
#include "decoders/value/text.h"

/* All that looks at one ledger's blocks. */
typedef struct {
    Matcher matcher;
    Unjournaled *unjournaled; /* or NULL */
} Watchers;

static const Rulings *rulings_on(const Judgement *judgement, Watch *watch) {
    const SettlementRecord *settlement = judgement->settlement;
    Rulings rulings = {.decided_block =
                           settlement && !settlement->is_proof ? settlement->block : NO_BLOCK};
    for (const SettlementRecord *record = judgement->records; record; record = record->next) {
        if (record->ruling == RULING_NOT_ORIGINAL && record->block == NO_BLOCK)
            rulings.ruled_out_below = max_u64(rulings.ruled_out_below, record->evidence.log_length);
        else if (record->ruling == RULING_NOT_ORIGINAL)
            LIST_PUSH(rulings.ruled_out, record->block);
        else if (record->block != NO_BLOCK)
            watch_add(watch, record->block);
    }
    return judgement->records ? LASTING_COPY(rulings) : NULL;
}

static void start_search(Watchers *watchers, Judgement *judgement) {
    const Intent *intent = judgement->intent;
    const Rulings *rulings = rulings_on(judgement, &watchers->matcher.watch);
    judgement->matcher = &watchers->matcher;
    if (!intent->fault && intent->call.method)
        matcher_add(&watchers->matcher,
                    (Search){.call = &intent->call,
                             .intent = intent,
                             .floor = watchers->matcher.rules.ignores_floors ? 0 : intent->floor,
                             .rulings = rulings,
                             .owner = judgement});
}

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    Watchers *watchers = context;
    Matcher *matcher = &watchers->matcher;
    matcher_take(matcher, block, place);
    if (watchers->unjournaled && !matcher->claimants.count)
        unjournaled_take(watchers->unjournaled, block);
    WatchedBlock *watched = watch_find(&matcher->watch, block->id);
    if (watched && matcher->claimants.count)
        watched->original_of = matcher->searches.items[matcher->claimants.items[0]].owner;
    return !watched || block_keep(block, &watched->block, error);
}

static bool watch_ledger(Watchers *watchers, Ledger *ledger, Judgements *judgements,
                         const Settings *settings, const BlockIds *pending, Error *error) {
    *watchers = (Watchers){.matcher.rules = ledger->rules};
    FOR_EACH (id, *pending)
        watch_add(&watchers->matcher.watch, *id);
    FOR_EACH (judgement, *judgements) {
        if (judgement->ledger == ledger)
            start_search(watchers, judgement);
        /* An entry that cannot be read may have made any block. */
        watchers->matcher.rules.is_complete &= !judgement->intent->fault || judgement->settlement;
    }
    if (settings->is_complete)
        watchers->unjournaled = unjournaled_start(ledger, judgements);
    ledger->proof = (Proof){0};
    return ledger_prove(ledger, settings, &(BlockConsumer){take_block, .context = watchers}, error);
}

/* A block that a decision names is claimed, unless it cannot be that call. */
static void claim_decided_block(Matcher *matcher, const Judgement *judgement) {
    const SettlementRecord *record = judgement->settlement;
    const WatchedBlock *watched = record ? watch_find(&matcher->watch, record->block) : NULL;
    Sighting *sighting = watched ? sightings_find(&matcher->sightings, watched->id) : NULL;
    bool is_found = judgement->search && judgement->search->originals.count;
    if (sighting && !sighting->claimed_by && !is_found &&
        block_could_be_the_call(judgement, watched->block))
        sighting->claimed_by = judgement;
}

static void share_out_blocks(Matcher *matcher, const Ledger *ledger, Judgements *judgements) {
    matcher_finish(matcher);
    FOR_EACH (search, matcher->searches)
        ((Judgement *)search->owner)->search = search;
    candidates_take_answers(matcher, &ledger->proof.history);
    FOR_EACH (judgement, *judgements)
        if (judgement->ledger == ledger)
            claim_decided_block(matcher, judgement);
    candidates_resolve(matcher, &ledger->proof.history);
    FOR_EACH (sighting, matcher->sightings) {
        const Judgement *owner = sighting->claimed_by;
        WatchedBlock *watched = owner ? watch_find(&matcher->watch, sighting->id) : NULL;
        if (watched && owner->search && search_has_original(owner->search, sighting->id))
            watched->original_of = owner;
    }
}

static void judge(Judgement *judgement, const Ledgers *ledgers) {
    const Intent *intent = judgement->intent;
    const Ledger *ledger = judgement->ledger;
    Case known = {.call = &intent->call,
                  .fault = intent->fault,
                  .ledger = &intent->ledger,
                  .archive_lacks_name = ledgers->count && !ledgers->items[0].has_canister,
                  .search = judgement->search,
                  .matcher = judgement->matcher,
                  .rules = ledger ? &ledger->rules : NULL,
                  .history = ledger ? &ledger->proof.history : NULL};
    if (known.search)
        known.delivery = delivery_of(intent, known.rules, known.history);
    Verdict verdict = verdict_of(&known);
    if (!known.search)
        verdict.can_still_land = unsearched_call_may_land(intent, known.rules, known.history);
    judgement->verdict = LASTING_COPY(verdict);
}

static void report_shortfall(const Shortfall *shortfall, Findings *findings) {
    FOR_EACH (search, shortfall->calls)
        if (((const Judgement *)(*search)->owner)->verdict->can_still_land)
            return;
    size_t calls = shortfall->calls.count;
    size_t blocks = shortfall->blocks.count;
    Finding *finding = finding_add(findings, FINDING_SOME_UNPAID,
                                   "%zu equal calls have %zu block%s between them, so at least %zu "
                                   "did not execute; nothing in the blocks says which",
                                   calls, blocks, plural(blocks), calls - blocks);
    finding->shortfall.calls = calls;
    finding->shortfall.blocks = blocks;
    FOR_EACH (search, shortfall->calls)
        finding_add_intent(finding, (*search)->owner);
    FOR_EACH (id, shortfall->blocks)
        finding_add_block(finding, *id);
}

static void report_ledger(const Watchers *watchers, const Ledger *ledger,
                          const Judgements *judgements, Findings *findings) {
    const Matcher *matcher = &watchers->matcher;
    Latecomer late = matcher->latecomer;
    findings->ledger = &ledger->canister;
    if (matcher->stamped.calls.count && HAS(ledger->rules.window) &&
        !matcher_trusts_window(matcher))
        finding_add_block(finding_add(findings, FINDING_PROFILE_CONTRADICTED,
                                      "block %" PRIu64
                                      " executed %s after its stamp, so the window is not %s; time "
                                      "closes no call until --window covers that",
                                      late.block, duration_text(late.delay).text,
                                      duration_text(ledger->rules.window.value).text),
                          late.block);
    FOR_EACH (shortfall, matcher->shortfalls)
        report_shortfall(shortfall, findings);
    if (watchers->unjournaled)
        unjournaled_report(watchers->unjournaled, judgements, findings);
    findings->ledger = NULL;
}

/* What the pass has shown against the rules that it ran under. True if it must run again. */
static bool correct_rules(Ledger *ledger, const Matcher *matcher) {
    const History *history = &ledger->proof.history;
    Rules *rules = &ledger->rules;
    bool lacks_stamps = rules->records_stamps && !history->shows_stamps && !history->defect &&
                        matcher->searches.count;
    FOR_EACH (search, matcher->searches)
        rules->ignores_floors |= history->ids_are_uncertified && search->floor;
    rules->records_stamps &= !lacks_stamps;
    return lacks_stamps || rules->ignores_floors;
}

bool judge_all(Judgements *judgements, const Ledgers *ledgers, const Settings *settings,
               const BlockIds *pending, Findings *findings, Error *error) {
    Watchers *all = allocate(ledgers->count, sizeof *all);
    FOR_EACH (judgement, *judgements)
        judgement->settlement = settlement_of(judgement);
    for (size_t i = 0; i < ledgers->count; i++) {
        Ledger *ledger = &ledgers->items[i];
        if (!watch_ledger(&all[i], ledger, judgements, settings, pending, error) ||
            (correct_rules(ledger, &all[i].matcher) &&
             !watch_ledger(&all[i], ledger, judgements, settings, pending, error)))
            return false;
        share_out_blocks(&all[i].matcher, ledger, judgements);
    }
    FOR_EACH (judgement, *judgements)
        judge(judgement, ledgers);
    settlements_apply(judgements, findings);
    for (size_t i = 0; i < ledgers->count; i++)
        report_ledger(&all[i], &ledgers->items[i], judgements, findings);
    return true;
}
