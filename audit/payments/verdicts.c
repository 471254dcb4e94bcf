/* Puts the calls of one ledger to its blocks. */
#include "audit/match/candidates.h"
#include "audit/payments/callers.h"
#include "audit/payments/calls.h"
#include "audit/payments/named_block.h"
#include "audit/payments/records.h"
#include "audit/payments/steps.h"
#include "audit/wording/verdict.h"
#include "decoders/value/text.h"

/* All that looks at one ledger's blocks. */
typedef struct {
    Reconciliation *all;
    LedgerFacts *ledger;
    Ledger *archive;
    Matcher *matcher;
    Callers callers;
} Pass;

static bool can_be_looked_for(const Intent *intent) {
    return !intent->fault && intent->call.method;
}

static void start_search(Matcher *matcher, const Facts *call) {
    const Intent *intent = call->intent;
    FOR_EACH (record, call->records->in_force)
        if ((*record)->ruling == RULING_SUCCEEDED)
            matcher_keep(matcher, (*record)->block);
    if (can_be_looked_for(intent))
        matcher_add(matcher, (Search){.call = &intent->call,
                                      .intent = intent,
                                      .floor = matcher->rules.ignores_floors ? 0 : intent->floor,
                                      .rulings = records_as_rulings(call->records)});
}

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    (void)error;
    Pass *pass = context;
    matcher_take(pass->matcher, block, place);
    callers_take(&pass->callers, pass->matcher, block, place);
    return true;
}

static bool run_pass(Pass *pass, const BlockIds *pending, Error *error) {
    *pass->matcher = matcher_for(&pass->archive->rules);
    pass->callers = callers_of(pass->all, pass->ledger);
    FOR_EACH (id, *pending)
        matcher_keep(pass->matcher, *id);
    FOR_EACH (call, pass->all->calls)
        if (call->ledger == pass->ledger)
            start_search(pass->matcher, call);
    FOR_EACH (call, pass->all->calls)
        gas_watch(&pass->matcher->gas, &call->intent->call);
    pass->archive->proof = (Proof){0};
    if (!ledger_prove(
            pass->archive, pass->all->input->settings,
            &(BlockConsumer){take_block, .context = pass,
                             .needs_tx_hashes =
                                 !archive_family(&pass->archive->archive)->hash_transaction},
            error))
        return false;
    matcher_finish(pass->matcher);
    return true;
}

/* What the pass has shown against the rules that it ran under. True if it must run again. */
static bool correct_rules(Ledger *archive, const Matcher *matcher) {
    const History *history = &archive->proof.history;
    Rules *rules = &archive->rules;
    bool lacks_stamps =
        stamps_are_in_doubt(rules, history) && !history->defect && matcher->searches.count;
    bool has_idle_floors = false;
    FOR_EACH (search, matcher->searches)
        has_idle_floors |= history->ids_are_uncertified && search->floor;
    rules->records_stamps &= !lacks_stamps;
    rules->ignores_floors |= has_idle_floors;
    return lacks_stamps || has_idle_floors;
}

/* A block that a decision names is claimed, unless it cannot be that call. */
static void claim_decided_block(Matcher *matcher, const Facts *call, const Search *search) {
    const SettlementRecord *record = call->records->settlement;
    KeptBlock *block = record ? kept_find(&matcher->kept, record->block) : NULL;
    bool is_found = search && search->originals.count;
    if (block && !block->claimed_by && !is_found && block_could_be_the_call(call, block))
        block->claimed_by = call->intent;
}

static unsigned disagreement_with(const Pass *pass, const Search *search, uint64_t id) {
    const Rules *rules = &pass->archive->rules;
    const KeptBlock *kept = kept_find(&pass->matcher->kept, id);
    if (!kept || !history_proves(&pass->archive->proof.history, id))
        return 0;
    Transaction expected = search_expected(search);
    Block block = kept_block(kept);
    return entry_disagreement(&expected, call_flight(search->intent, rules), rules, &block);
}

static unsigned disagreement_of(const Pass *pass, const Search *search) {
    const Intent *intent = search->intent;
    unsigned how = 0;
    FOR_EACH (send, intent->sends)
        if (send->outcome == OUTCOME_SUCCESS)
            how |= disagreement_with(pass, search, send->block);
    if (!intent_is_paid_without_block(intent) || search->originals.count ||
        search->original_above_tip != NO_BLOCK)
        return how;
    if (search->lookalike && search_has_stamp(search))
        return disagreement_with(pass, search, search->lookalike->block);
    return missing_block_disagrees(intent, &pass->archive->rules, &pass->archive->proof.history)
               ? DISAGREES_WITHOUT_BLOCK
               : 0;
}

/* An entry that cannot be read may have made any block, and with wrong times any call may have. */
static bool can_share_blocks(const Pass *pass) {
    FOR_EACH (call, pass->all->calls) {
        bool is_unread = call->intent->fault && !intent_is_unsent(call->intent);
        bool is_untimely =
            call->ledger == pass->ledger && call->entry.disagreement == DISAGREES_IN_TIME;
        const SettlementRecord *settlement = call->records->settlement;
        if ((is_unread || is_untimely) && (!settlement || settlement->is_proof))
            return false;
    }
    return true;
}

static Candidates share_out_blocks(Pass *pass) {
    Reconciliation *all = pass->all;
    LedgerFacts *ledger = pass->ledger;
    Candidates candidates = candidates_take_answers(pass->matcher, &pass->archive->proof.history);
    FOR_EACH (call, all->calls)
        if (call->ledger == ledger)
            claim_decided_block(pass->matcher, call, search_of(all, call));
    candidates_take_paid(&candidates);
    FOR_EACH (search, pass->matcher->searches)
        facts_of_intent(all, search->intent)->entry.disagreement = disagreement_of(pass, search);
    ledger->is_shown_complete =
        !pass->archive->rules.is_complete &&
        is_shown_complete(callers_tally(&pass->callers, all, pass->matcher));
    ledger->journal.is_complete = pass->archive->rules.is_complete || ledger->is_shown_complete;
    candidates_finish(&candidates, ledger->journal.is_complete && can_share_blocks(pass));
    return candidates;
}

static void give_verdict(const Reconciliation *all, Facts *call) {
    const Ledgers *ledgers = all->input->ledgers;
    const Intent *intent = call->intent;
    const Ledger *archive = call->ledger->archive;
    const Search *search = search_of(all, call);
    Searched blocks = search ? matcher_searched(matcher_of(all, call), search) : (Searched){0};
    Case known = {.call = &intent->call,
                  .fault = intent->fault,
                  .ledger = &intent->ledger,
                  .archive_lacks_name = ledgers->count && !ledgers->items[0].has_canister,
                  .blocks = search ? &blocks : NULL,
                  .rules = archive ? &archive->rules : NULL,
                  .history = archive ? &archive->proof.history : NULL};
    if (search)
        known.delivery = delivery_of(intent, known.rules, known.history);
    else
        known.delivery.may_land = unsearched_call_may_land(intent, known.rules, known.history);
    call->verdict = verdict_of(&known);
    call->words = verdict_words(&known, &call->verdict);
}

static void report_shortfall(Reconciliation *all, const Shortfall *shortfall) {
    FOR_EACH (search, shortfall->calls)
        if (facts_of_intent(all, (*search)->intent)->verdict.can_still_land)
            return;
    size_t calls = shortfall->calls.count;
    size_t blocks = shortfall->blocks.count;
    Finding *finding = finding_add(&all->findings, FINDING_SOME_UNPAID,
                                   "%zu equal calls have %zu block%s between them, so at least %zu "
                                   "did not execute; nothing in the blocks says which",
                                   calls, blocks, plural(blocks), calls - blocks);
    finding->shortfall.calls = calls;
    finding->shortfall.blocks = blocks;
    FOR_EACH (search, shortfall->calls)
        finding_add_intent(finding, (*search)->intent);
    FOR_EACH (id, shortfall->blocks)
        finding_add_block(finding, *id);
}

static void report_window(const Pass *pass) {
    const Rules *rules = &pass->archive->rules;
    Latecomer late = pass->matcher->latecomer;
    if (pass->matcher->first_stamp == UINT64_MAX || !HAS(rules->window) ||
        window_is_trusted(rules, late))
        return;
    finding_add_block(
        finding_add(&pass->all->findings, FINDING_PROFILE_CONTRADICTED,
                    "block %s executed %s after its stamp, so the window is not %s; time "
                    "closes no call until --window covers that",
                    block_name(&pass->archive->proof.history, late.block).text,
                    duration_text(late.delay).text, duration_text(rules->window.value).text),
        late.block);
}

bool gather_verdicts(Reconciliation *all, size_t archive, const BlockIds *pending, Error *error) {
    Pass pass = {all, &all->of_ledgers[archive], &all->input->ledgers->items[archive],
                 .matcher = &all->matchers[archive]};
    if (!run_pass(&pass, pending, error) ||
        (correct_rules(pass.archive, pass.matcher) && !run_pass(&pass, pending, error)))
        return false;
    NatField noted_fee = pass.archive->archive.info.fee;
    pass.ledger->fee = HAS(noted_fee) ? noted_fee.value : pass.matcher->fee;
    FOR_EACH (search, pass.matcher->searches)
        all->searches[search->intent - all->input->journal.intents.items] = search;
    Candidates candidates = share_out_blocks(&pass);
    FOR_EACH (call, all->calls) {
        if (call->ledger != pass.ledger)
            continue;
        give_verdict(all, call);
        call->entry.payer_is_known = callers_know_payer(&pass.callers, call);
    }
    all->findings.ledger = &pass.archive->canister;
    report_window(&pass);
    FOR_EACH (shortfall, candidates.shortfalls)
        report_shortfall(all, shortfall);
    if (pass.ledger->journal.is_complete)
        callers_report(&pass.callers, all, pass.matcher);
    all->findings.ledger = NULL;
    return true;
}

void gather_verdicts_without_archive(Reconciliation *all) {
    FOR_EACH (call, all->calls)
        if (!call->ledger->archive)
            give_verdict(all, call);
}
