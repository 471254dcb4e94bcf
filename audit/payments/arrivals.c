/* The calls that executed, and whose tokens came back or are still on their way. */
#include "audit/model/top_up.h"
#include "audit/payments/calls.h"
#include "audit/payments/steps.h"
#include "audit/rules/undelivered.h"

enum {
    LEAST_BURN = 10000,    /* the cycles minter leaves less than this where it is */
    MOST_WITHHELD = 50000, /* of a payment that it sends back */
};

/* A block that a call holds, and what became of it. */
typedef struct {
    uint64_t block;
    Facts *call;
    BlockIds refunds;
    bool owns_a_refund; /* its answer says that it has one, which may be among those owned */
} Holding;

/* Of one ledger, by block. */
typedef LIST(Holding) Holdings;

static void add_holdings(const Reconciliation *all, Facts *call, Holdings *holdings) {
    const Search *search = search_of(all, call);
    if (call->execution.count > 1)
        FOR_EACH (id, search->originals)
            LIST_PUSH(*holdings, (Holding){*id, .call = call});
    else if (call->execution.block != NO_BLOCK)
        LIST_PUSH(*holdings, (Holding){call->execution.block, .call = call});
    else if (call->execution.fate == FATE_EXECUTED &&
             call->verdict.lookalike) /* settled without one */
        LIST_PUSH(*holdings, (Holding){call->verdict.lookalike->block, .call = call});
}

static void add_refund(Holding *holding, uint64_t block) {
    if (holding->refunds.count < LIMIT_LISTED_PER_KIND && !ids_contain(&holding->refunds, block))
        LIST_PUSH(holding->refunds, block);
}

/* The refunds of which one is that of a withdrawal that was told of its failure. */
typedef struct {
    const Refund *first;
    const Refund *end;
} Claim;

static int compare_claims(const void *left, const void *right) {
    const Claim *a = left;
    const Claim *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

static Claim claim_of(const Matcher *matcher, const Holding *holding) {
    const Facts *call = holding->call;
    TimeField latest = refund_is_due_by(call->intent, &matcher->rules, history_of_call(call));
    if (!HAS(latest))
        return (Claim){0};
    const Refund *end = NULL;
    const Refund *first = refunds_for(&matcher->refunds, &call->intent->call, holding->block, &end);
    Claim claim = {first, first};
    while (claim.end != end && claim.end->time <= latest.value)
        claim.end++;
    return claim;
}

/* Where some refunds are no more than the failures that each have one of them, they are nobody
 * else's. Gives a flag for each refund. */
static bool *find_owned_refunds(const Matcher *matcher, Holdings *holdings) {
    LIST(Claim) claims = {0};
    uint64_t claimed_burn = NO_BLOCK;
    bool *is_owned = allocate(matcher->refunds.of_burns.count, sizeof *is_owned);
    FOR_EACH (holding, *holdings) {
        Claim claim = claim_of(matcher, holding);
        holding->owns_a_refund = claim.first != claim.end;
        if (!holding->owns_a_refund || holding->block == claimed_burn)
            continue;
        claimed_burn = holding->block;
        LIST_PUSH(claims, claim);
    }
    LIST_SORT(claims, compare_claims);
    for (size_t i = 0, from = 0; i < claims.count; i++) {
        Claim claim = claims.items[i];
        ptrdiff_t within = 0;
        from = claims.items[from].first == claim.first ? from : i;
        for (size_t j = from; j < claims.count && claims.items[j].first < claim.end; j++)
            within += claims.items[j].end <= claim.end;
        for (const Refund *refund = claim.first;
             within >= claim.end - claim.first && refund != claim.end; refund++)
            is_owned[refund - matcher->refunds.of_burns.items] = true;
    }
    release(claims.items);
    return is_owned;
}

static void add_refunds_of_burn(const Matcher *matcher, const bool *is_owned, uint64_t burn,
                                Holding *holding) {
    const Intent *intent = holding->call->intent;
    const Refund *end = NULL;
    for (const Refund *refund = refunds_for(&matcher->refunds, &intent->call, burn, &end);
         refund != end && holding->refunds.count < LIMIT_LISTED_PER_KIND; refund++)
        if ((holding->owns_a_refund || !is_owned[refund - matcher->refunds.of_burns.items]) &&
            refund_could_be_for(intent, refund->amount, refund->time, &matcher->rules))
            add_refund(holding, refund->block);
}

/* The burn is the call's own and only one, and a proven refund names it, or its answer failed. */
static bool is_surely_refunded(const Holding *holding, const KeptBlock *burn) {
    const Facts *call = holding->call;
    if (!holding->refunds.count || (burn && burn->is_interchangeable) ||
        call->execution.block != holding->block || call->execution.count != 1 ||
        call->execution.rival)
        return false;
    return history_proves(history_of_call(call), holding->refunds.items[0]) &&
           (call_undone_by(&call->intent->call) == UNDONE_BY_MINTER ||
            intent_was_told_of_failure(call->intent));
}

/* Equal calls without a stamp were given equal burns in no known order, so a refund of one may be
 * that of any which could have sent it. */
static void find_refunds_of_burns(const Reconciliation *all, const Matcher *matcher,
                                  Holdings *holdings) {
    LIST(const KeptBlock *) swappable = {0};
    bool *is_owned = find_owned_refunds(matcher, holdings);
    FOR_EACH (holding, *holdings) {
        if (!call_undone_by(&holding->call->intent->call))
            continue;
        const KeptBlock *kept = kept_find(&matcher->kept, holding->block);
        add_refunds_of_burn(matcher, is_owned, holding->block, holding);
        holding->call->execution.refund_is_certain = is_surely_refunded(holding, kept);
        if (holding->refunds.count && kept && kept->is_interchangeable)
            LIST_PUSH(swappable, kept);
    }
    FOR_EACH (holding, *holdings) {
        const KeptBlock *own = swappable.count ? kept_find(&matcher->kept, holding->block) : NULL;
        if (!own || !own->is_interchangeable || holding->refunds.count)
            continue;
        Transaction mine = transaction_unpack(&own->tx);
        Span flight = call_flight(holding->call->intent, &matcher->rules);
        FOR_EACH (other, swappable)
            if (could_swap_for(all, holding->call, *other) ||
                (span_holds(flight, (*other)->time.value) &&
                 is_original(&mine, (Block[]){kept_block(*other)})))
                add_refunds_of_burn(matcher, is_owned, (*other)->id, holding);
    }
    release((void *)swappable.items);
    release(is_owned);
}

/* The equal payments into one account since none of them last lay there. No block names the
 * payment that it is for, so they can only be counted. */
typedef struct {
    uint64_t amount;
    LIST(const TopUpMove *) payments;
    size_t lying;
} EqualTopUps;

/* One account of the cycles minter's. */
typedef struct {
    Reconciliation *all;
    const Ledger *archive;
    Holdings *holdings;
    RowSet by_amount;
    const TopUpMove *first;
} TopUpAccount;

/* NULL unless it is a top-up of the journal. */
static Holding *holding_of(const TopUpAccount *account, const TopUpMove *payment) {
    _Static_assert(offsetof(Holding, block) == 0, "it compares as its id");
    Holding *holding = bsearch(&payment->block, account->holdings->items, account->holdings->count,
                               sizeof(Holding), compare_ids);
    if (!holding)
        return NULL;
    Transaction asked = asked_of(holding->call);
    bool is_meant = payment->is_meant || is_meant_for_cycles_minter(&asked);
    return is_meant && may_pay_cycles_minter(&account->archive->rules, &asked) ? holding : NULL;
}

static bool count_refund(const TopUpAccount *account, EqualTopUps *equal, const TopUpMove *refund) {
    bool is_for_one = false;
    FOR_EACH (payment, equal->payments) {
        Holding *holding = holding_of(account, *payment);
        is_for_one |= (*payment)->other == refund->other;
        if (holding && (*payment)->other == refund->other)
            add_refund(holding, refund->block);
    }
    return is_for_one;
}

static void take_one_out(EqualTopUps *equal) {
    if (equal && equal->lying && !--equal->lying)
        equal->payments.count = 0;
}

/* If no payment has what the cycles minter is known to withhold, it may be for any larger one. */
static void take_refund(TopUpAccount *account, const TopUpMove *refund) {
    static const uint64_t withheld[] = {30000, MOST_WITHHELD, 10000};
    EqualTopUps *first = NULL;
    for (size_t i = 0; i < COUNT_OF(withheld); i++) {
        EqualTopUps *equal =
            row_set_find(&account->by_amount, &(uint64_t){refund->amount + withheld[i]});
        if (equal && count_refund(account, equal, refund) && !first)
            first = equal;
    }
    take_one_out(first);
    for (const TopUpMove *payment = account->first; !first && payment < refund; payment++) {
        const EqualTopUps *equal = row_set_find(&account->by_amount, &payment->amount);
        Holding *holding = payment->is_out ? NULL : holding_of(account, payment);
        if (holding && equal->lying && payment->other == refund->other &&
            payment->amount >= refund->amount)
            add_refund(holding, refund->block);
    }
}

static void take_movement(TopUpAccount *account, const TopUpMove *movement) {
    if (!movement->is_out) {
        EqualTopUps *equal = row_set_obtain(&account->by_amount, &movement->amount);
        LIST_PUSH(equal->payments, movement);
        equal->lying++;
    } else if (movement->other) {
        take_refund(account, movement);
    } else {
        take_one_out(row_set_find(&account->by_amount, &movement->amount));
    }
}

/* An identifier may be anybody's, who may have spent it in any way. */
static bool still_lies_there(const EqualTopUps *equal, const TopUpMove *end) {
    uint64_t in = 0;
    uint64_t out = 0;
    for (const TopUpMove *movement = equal->payments.items[0]; movement < end; movement++)
        *(movement->is_out ? &out : &in) += movement->amount;
    return in > out && in - out >= equal->amount;
}

static const char *cure_for(const Facts *call, const TopUpMove *payment) {
    Transaction asked = asked_of(call);
    Principal target;
    return lasting_printf(
        "%s of rkp4c-7iaaa-aaaaa-aaaca-cai with %s%s, for %s%s",
        payment->notification ? payment->notification : "notify_top_up",
        history_is_unnumbered(history_of_call(call)) ? "the index of block " : "block_index ",
        block_name_for(call, payment->block).text,
        top_up_target(&asked, &target) ? lasting_printf("%s", principal_text(&target).text)
                                       : "the principal that it was meant for",
        payment->notification ? "" : ", which sends it back, since its memo is malformed");
}

static void report_not_notified(const TopUpAccount *account, const EqualTopUps *equal,
                                const TopUpMove *end) {
    const History *history = &account->archive->proof.history;
    uint64_t now = max_u64(history->certified_time.value, history->tip_time.value);
    size_t overdue = equal->lying;
    Finding *finding = NULL;
    FOR_EACH (payment, equal->payments)
        overdue -= overdue && time_plus((*payment)->time, account->archive->rules.margin) > now;
    if (!overdue || equal->amount < LEAST_BURN || !still_lies_there(equal, end))
        return;
    FOR_EACH (payment, equal->payments) {
        const Holding *holding = holding_of(account, *payment);
        if (!holding)
            continue;
        if (!finding)
            finding = finding_add(&account->all->findings, FINDING_NOT_NOTIFIED,
                                  "the ICP of %s%s still lies in the payee's account; never "
                                  "transfer it again, but call %s%s",
                                  id_of(holding->call),
                                  equal->payments.count > 1 ? ", or of an equal payment," : "",
                                  cure_for(holding->call, *payment),
                                  equal->payments.count > 1 ? ", and likewise for the others" : "");
        finding_add_block(finding_about(holding->call, finding), holding->block);
    }
}

static void follow_top_ups(Reconciliation *all, const Ledger *archive, const Matcher *matcher,
                           Holdings *holdings) {
    const TopUpMove *movements = matcher->refunds.movements.items;
    for (size_t start = 0, end = 0; start < matcher->refunds.movements.count; start = end) {
        TopUpAccount account = {all,
                                archive,
                                holdings,
                                {.key_size = sizeof(uint64_t), .row_size = sizeof(EqualTopUps)},
                                &movements[start]};
        while (end < matcher->refunds.movements.count &&
               movements[end].account == movements[start].account)
            take_movement(&account, &movements[end++]);
        for (size_t i = 0; i < account.by_amount.count; i++) {
            const EqualTopUps *equal = (const EqualTopUps *)account.by_amount.rows + i;
            report_not_notified(&account, equal, &movements[end]);
            release((void *)equal->payments.items);
        }
        row_set_clear(&account.by_amount);
    }
}

/* Calls that share a block share its fate. */
static void share_refunds(Holdings *holdings) {
    for (size_t i = 1; i < holdings->count; i++)
        if (holdings->items[i].block == holdings->items[i - 1].block &&
            !holdings->items[i].refunds.count)
            holdings->items[i].refunds = holdings->items[i - 1].refunds;
    for (size_t i = holdings->count; i-- > 1;)
        if (holdings->items[i].block == holdings->items[i - 1].block &&
            !holdings->items[i - 1].refunds.count)
            holdings->items[i - 1].refunds = holdings->items[i].refunds;
}

static bool has_delivered(const Payment *payment) {
    for (size_t i = 0; i < payment->count; i++)
        if (payment->attempts[i]->execution.fate == FATE_EXECUTED &&
            !payment->attempts[i]->execution.arrival)
            return true;
    return false;
}

static void report_reimbursed(Reconciliation *all, Holdings *holdings) {
    share_refunds(holdings);
    FOR_EACH (holding, *holdings) {
        Execution *execution = &holding->call->execution;
        if (holding->refunds.count && execution->count > 1 &&
            !HAS(holding->call->intent->call.asked.stamp))
            execution->count--; /* that one paid nobody */
        else if (holding->refunds.count)
            execution->arrival = ARRIVAL_REIMBURSED;
    }
    FOR_EACH (holding, *holdings) {
        const Facts *call = holding->call;
        if (!holding->refunds.count)
            continue;
        Finding *finding = finding_add(&all->findings, FINDING_REIMBURSED,
                                       "%s executed in block %s, but block %s paid that back, or "
                                       "one like it; what was paid back did not deliver",
                                       id_of(call), block_name_for(call, holding->block).text,
                                       block_name_for(call, holding->refunds.items[0]).text);
        finding_add_block(finding_about(call, finding), holding->block);
        FOR_EACH (refund, holding->refunds)
            finding_add_block(finding, *refund);
        finding->resolved = has_delivered(call->payment);
    }
}

static void gather_for_ledger(Reconciliation *all, const LedgerFacts *ledger) {
    const Matcher *matcher = &all->matchers[ledger - all->of_ledgers];
    const Ledger *archive = ledger->archive;
    Holdings holdings = {0};
    if (!matcher->refunds.watches_burns && !matcher->refunds.movements.count)
        return;
    FOR_EACH (call, all->calls) {
        if (call->ledger != ledger || !search_of(all, call))
            continue;
        if (call_undone_by(&call->intent->call))
            call->execution.arrival = (uint8_t)arrival_without_refund(
                call->intent, call->execution.time, &archive->rules, &archive->proof.history);
        if (call->execution.fate != FATE_EXECUTED && !did_not_deliver(call))
            call->execution.arrival = ARRIVAL_UNDOUBTED;
        add_holdings(all, call, &holdings);
    }
    if (!holdings.count)
        return;
    LIST_SORT(holdings, compare_ids);
    find_refunds_of_burns(all, matcher, &holdings);
    follow_top_ups(all, archive, matcher, &holdings);
    report_reimbursed(all, &holdings);
    release(holdings.items);
}

void gather_arrivals(Reconciliation *all) {
    for (const LedgerFacts *ledger = all->of_ledgers; ledger->archive; ledger++)
        gather_for_ledger(all, ledger);
}

static Execution *execution_in(const Reconciliation *all, const Finding *finding) {
    return &facts_of_intent(all, journal_find(&all->input->journal, finding->intents.items[0]))
                ->execution;
}

/* A call that burned twice has a finding for each refund, and all must be closed. */
void gather_accepted_refunds(Reconciliation *all) {
    FOR_EACH (finding, all->findings)
        if (finding->kind == FINDING_REIMBURSED && finding->accepted)
            execution_in(all, finding)->refund_is_accepted = true;
    FOR_EACH (finding, all->findings)
        if (finding->kind == FINDING_REIMBURSED && !finding->resolved)
            execution_in(all, finding)->refund_is_accepted = false;
}
