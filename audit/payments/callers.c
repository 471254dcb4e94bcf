#include "audit/payments/callers.h"

#include "audit/model/describe.h"
#include "audit/model/system_memo.h"

typedef struct {
    uint64_t holder;
    uint64_t end; /* the id after the last block that has it, or 0 */
} Payer;

static uint64_t holder_of(const Account *account, const Rules *rules) {
    Account logged = rules_account(rules, account);
    return quick_hash(account_holder(&logged));
}

static uint64_t payer_of(const Facts *call) {
    Transaction asked = asked_of(call);
    Account caller = {.owner = call->intent->call.caller};
    return holder_of(HAS(asked.party[PARTY_FROM]) ? &asked.party[PARTY_FROM].value : &caller,
                     &call->ledger->archive->rules);
}

static bool names_block(const Intent *intent) {
    return fate_by_answers(intent) == FATE_EXECUTED && !intent_is_paid_without_block(intent);
}

/* Whoever declares a journal complete answers for as long as its calls can land. */
static Span period_of(const Intent *intent, const Rules *rules) {
    uint64_t time = intent_time(intent).value;
    TimeField end = HAS(intent->call.asked.stamp) ? (TimeField){0} : call_end(intent, rules);
    Span period = {time_minus(time, FUTURE_DRIFT), call_flight(intent, rules).to};
    if (rules->is_complete && !HAS(end))
        period.to = time_plus(time, rules_window_or_default(rules));
    return period;
}

static void add_caller(Callers *callers, const Intent *intent) {
    const Rules *rules = &callers->ledger->archive->rules;
    const Call *call = &intent->call;
    if (HAS(intent_time(intent))) {
        Span period = period_of(intent, rules);
        callers->period.from = min_u64(callers->period.from, period.from);
        callers->period.to = max_u64(callers->period.to, period.to);
    }
    row_set_obtain(&callers->callers,
                   &(uint64_t){holder_of(&(Account){.owner = call->caller}, rules)});
    if (call->method && call->method->caller_is != NO_PARTY) {
        Account own = call_asked(call).party[call->method->caller_is].value;
        row_set_obtain(&callers->callers, &(uint64_t){holder_of(&own, rules)});
    }
}

Callers callers_of(const Reconciliation *all, const LedgerFacts *ledger) {
    Callers callers = {.ledger = ledger,
                       .payers = {.key_size = sizeof(uint64_t), .row_size = sizeof(Payer)},
                       .callers = {.key_size = sizeof(uint64_t), .row_size = sizeof(uint64_t)},
                       .period = {UINT64_MAX, 0},
                       .room = LIMIT_UNJOURNALED};
    size_t naming = 0;
    FOR_EACH (call, all->calls) {
        if (call->ledger != ledger || call->intent->fault)
            continue;
        naming += names_block(call->intent);
        if (!call->intent->names_its_ledger)
            row_set_obtain(&callers.payers, &(uint64_t){payer_of(call)});
    }
    if (!ledger->archive->rules.is_complete && naming < ENTRIES_THAT_SHOW_COMPLETENESS)
        return callers;
    FOR_EACH (call, all->calls)
        if (call->ledger == ledger && !call->intent->fault && !intent_is_unsent(call->intent))
            add_caller(&callers, call->intent);
    return callers;
}

static AccountField controller_of(const Transaction *tx) {
    return (AccountField){tx->decree.operation ? FIELD_PRESENT : FIELD_ABSENT,
                          {.owner = tx->decree.caller}};
}

static AccountField maker_of(const Transaction *tx, const Matcher *matcher) {
    const Rules *rules = &matcher->rules;
    /* Where the journal has calls to the minter, it must answer for what the minter burns. */
    if (matcher->refunds.watches_minter && system_memo_of(rules, tx).kind == MEMO_WITHDRAWAL)
        return tx->party[PARTY_FROM];
    if (tx->decree.operation)
        return controller_of(tx);
    if (tx->operation == OPERATION_MINT)
        return rules->minting_account;
    bool is_spent = !transaction_is_approval(tx) && HAS(tx->party[PARTY_SPENDER]);
    return tx->party[is_spent ? PARTY_SPENDER : PARTY_FROM];
}

static bool is_by_caller(const Callers *callers, const Block *block, const Matcher *matcher) {
    AccountField maker = maker_of(&block->tx, matcher);
    TimeField time = HAS(block->time) ? block->time : block->tx.stamp;
    return HAS(maker) && span_holds(callers->period, time.value) &&
           row_set_find(&callers->callers, &(uint64_t){holder_of(&maker.value, &matcher->rules)});
}

void callers_take(Callers *callers, Matcher *matcher, const Block *block, ChainPlace place) {
    const Rules *rules = &matcher->rules;
    if (place.above_tip)
        return;
    for (Party party = 0; callers->payers.count && party <= NO_PARTY; party++) {
        const AccountField *account = party == NO_PARTY
                                          ? (AccountField[]){controller_of(&block->tx)}
                                          : &block->tx.party[party];
        Payer *payer = HAS(*account) ? row_set_find(&callers->payers,
                                                    &(uint64_t){holder_of(&account->value, rules)})
                                     : NULL;
        if (payer)
            payer->end = block->id + 1;
    }
    if (!callers->callers.count || !is_by_caller(callers, block, matcher))
        return;
    callers->made++;
    if (matcher->claimants.count)
        return;
    bool is_kept = kept_is_last(&matcher->kept, block->id);
    if (is_kept || callers->room)
        kept_add(&matcher->kept, block)->is_by_caller = true;
    else
        callers->not_kept++;
    callers->room -= !is_kept && callers->room;
}

bool callers_know_payer(const Callers *callers, const Facts *call) {
    const Ledger *archive = callers->ledger->archive;
    if (call->intent->names_its_ledger)
        return false;
    const AccountField *minting = &archive->rules.minting_account;
    const Payer *payer = row_set_find(&callers->payers, &(uint64_t){payer_of(call)});
    return payer &&
           (payer->end > archive->proof.history.first_proven ||
            (HAS(*minting) && payer->holder == holder_of(&minting->value, &archive->rules)));
}

CompletenessTally callers_tally(const Callers *callers, const Reconciliation *all,
                                const Matcher *matcher) {
    CompletenessTally tally = {.by_callers = callers->made, .strays = callers->not_kept};
    FOR_EACH (call, all->calls) {
        if (call->ledger != callers->ledger)
            continue;
        const SettlementRecord *settlement = call->records->settlement;
        tally.disagreeing += call->entry.disagreement && (!settlement || settlement->is_proof);
        tally.naming_blocks += names_block(call->intent);
    }
    FOR_EACH (block, matcher->kept)
        tally.strays += block->is_by_caller && !block->claimed_by && !block->is_in_flight &&
                        !block->is_contested;
    return tally;
}

/* How many blocks with these accounts and this amount the open calls without a stamp explain. */
typedef struct {
    uint64_t pattern;
    size_t sends_left;
} OpenSends;

typedef struct {
    const KeptBlocks *kept;
    bool *is_explained; /* for each of them */
    RowSet open_sends;
} Explanations;

static uint64_t pattern_of(const PackedTransaction *packed) {
    Transaction tx = transaction_unpack(packed);
    Facets facets = facets_of(&tx);
    return facets_key(&facets, ALL_FACETS & ~FACET_MEMO);
}

static void explain(Explanations *known, uint64_t id) {
    const KeptBlock *block = kept_find(known->kept, id);
    if (block)
        known->is_explained[block - known->kept->items] = true;
}

static void explain_by(Explanations *known, const Matcher *matcher, const Facts *call,
                       const Search *search) {
    const Lookalike *lookalike = call->verdict.lookalike;
    FOR_EACH (send, call->intent->sends)
        explain(known, send->block);
    if (lookalike && lookalike->likeness != LIKENESS_CANDIDATE) {
        explain(known, lookalike->block);
    } else if (lookalike && search->rulings->decided_block == NO_BLOCK) {
        OpenSends *open =
            row_set_obtain(&known->open_sends, &(uint64_t){pattern_of(search->expected)});
        open->sends_left += call->intent->sends.count;
    }
    bool is_first = search && search == &matcher->searches.items[search->first_equal];
    if (is_first && call->verdict.status == STATUS_FOUND && search_has_stamp(search) &&
        search->repeats)
        FOR_EACH (id, *search->repeats)
            explain(known, *id);
}

static bool is_unjournaled(Explanations *known, const KeptBlock *block, const History *history) {
    if (!block->is_by_caller || block->claimed_by ||
        known->is_explained[block - known->kept->items] || !history_proves(history, block->id))
        return false;
    OpenSends *open = row_set_find(&known->open_sends, &(uint64_t){pattern_of(&block->tx)});
    if (!open || !open->sends_left)
        return true;
    open->sends_left--;
    return false;
}

void callers_report(const Callers *callers, Reconciliation *all, const Matcher *matcher) {
    const Ledger *archive = callers->ledger->archive;
    Explanations known = {&matcher->kept,
                          allocate(matcher->kept.count, sizeof(bool)),
                          {.key_size = sizeof(uint64_t), .row_size = sizeof(OpenSends)}};
    uint64_t unlisted = callers->not_kept;
    size_t count = 0;
    FOR_EACH (call, all->calls)
        if (call->ledger == callers->ledger)
            explain_by(&known, matcher, call, search_of(all, call));
    FOR_EACH (block, matcher->kept) {
        if (!is_unjournaled(&known, block, &archive->proof.history))
            continue;
        if (count++ >= LIMIT_UNJOURNALED) {
            unlisted++;
            continue;
        }
        Buffer what = {0};
        Transaction tx = transaction_unpack(&block->tx);
        describe_movement(&what, &tx, &archive->archive.info);
        finding_add_block(
            finding_add(
                &all->findings, FINDING_UNJOURNALED,
                "a caller of the journal made block %s, and no call in the journal explains it: %s",
                block_name(&archive->proof.history, block->id).text, arena_adopt(lasting(), &what)),
            block->id);
    }
    if (unlisted)
        finding_add(&all->findings, FINDING_UNJOURNALED,
                    "up to %" PRIu64 " more blocks are unjournaled", unlisted);
    release(known.is_explained);
    row_set_clear(&known.open_sends);
}
