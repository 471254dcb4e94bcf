/* Payments that were made more than once, or that came close. */
#include "audit/model/describe.h"
#include "audit/payments/calls.h"
#include "audit/payments/steps.h"

typedef LIST(const Facts *) Calls;

/* An approval moves nothing, so it has no excess. */
static void add_excess(Finding *finding, const Facts *call, uint64_t times) {
    Transaction asked = asked_of(call);
    if (!asked.operation || transaction_is_approval(&asked))
        return;
    Nat excess = nat_multiply(asked.amount.value, times, lasting());
    finding->overpaid =
        (NatField){FIELD_PRESENT, nat_add(finding->overpaid.value, excess, lasting())};
    finding->payee = party_of(call, PARTY_TO);
}

static void describe_excess(Finding *finding, const Facts *call) {
    if (!HAS(finding->overpaid))
        return;
    Buffer message = {0};
    if (HAS(finding->payee))
        buffer_printf(&message, "%s: %s was overpaid by ", finding->message,
                      account_text(&finding->payee.value).text);
    else
        buffer_printf(&message, "%s: the excess is ", finding->message);
    describe_amount(&message, finding->overpaid.value, token_of_call(call));
    buffer_printf(&message, "%s", finding->resolved ? ", and that has been recovered" : "");
    finding->message = arena_adopt(lasting(), &message);
}

static const char *why_not_deduplicated(const Facts *call, const Search *search) {
    if (call->execution.count > search->originals.count)
        return ", since a ledger does not deduplicate a call whose fee or empty memo is spelled "
               "another way";
    return search_has_stamp(search)
               ? ""
               : ", since a ledger does not deduplicate a call without a stamp";
}

static void report_executed_twice(Reconciliation *all, const Facts *call) {
    const Search *search = search_of(all, call);
    const KeptBlock *last =
        kept_block_of(all, call, search->originals.items[search->originals.count - 1]);
    Finding *finding = finding_add(
        &all->findings, FINDING_EXECUTED_TWICE, "%s%s executed %" PRIu64 " times%s", id_of(call),
        last && last->is_interchangeable ? ", or an equal call that was in flight with it," : "",
        call->execution.count, why_not_deduplicated(call, search));
    finding_about(call, finding);
    for (size_t i = 0; i < min_size(search->originals.count, LIMIT_LISTED_PER_KIND); i++)
        finding_add_block(finding, search->originals.items[i]);
    size_t respellings = search_has_stamp(search) && search->repeats ? search->repeats->count : 0;
    for (size_t i = 0; i < min_size(respellings, LIMIT_LISTED_PER_KIND); i++)
        if (is_execution(call, search, search->repeats->items[i]))
            finding_add_block(finding, search->repeats->items[i]);
    LIST_SORT(finding->blocks, compare_ids);
    add_excess(finding, call, call->execution.count - 1);
    finding->resolved = is_recovered_in_full(call);
    describe_excess(finding, call);
}

static int compare_by_block(const void *left, const void *right) {
    const Facts *a = *(const Facts *const *)left;
    const Facts *b = *(const Facts *const *)right;
    int order = compare_u64(a->execution.block, b->execution.block);
    return order ? order : (a > b) - (a < b);
}

/* One attempt for each execution, in the order of their blocks. */
static void list_executions(const Payment *payment, Calls *executed) {
    size_t count = 0;
    executed->count = 0;
    for (size_t i = 0; i < payment->count; i++)
        if (payment->attempts[i]->execution.fate == FATE_EXECUTED &&
            !did_not_deliver(payment->attempts[i]))
            LIST_PUSH(*executed, payment->attempts[i]);
    LIST_SORT(*executed, compare_by_block);
    FOR_EACH (attempt, *executed) {
        uint64_t block = (*attempt)->execution.block;
        if (!count || block == NO_BLOCK || block != executed->items[count - 1]->execution.block)
            executed->items[count++] = *attempt;
    }
    executed->count = count;
}

static bool is_refund_in_parts(const Payment *payment) {
    const Facts *undone = payment->attempts[0]->undoing.undoes;
    return undone && HAS(asked_of(undone).amount) &&
           nat_compare(undone->undoing.recoveries->returned, undone->undoing.recoveries->owed) <= 0;
}

/* The first execution was owed, and the others are the excess. Returns whether none is left. */
static bool check_paid_twice(const Payment *payment, const Calls *executed, Findings *findings) {
    if (executed->count < 2 || is_refund_in_parts(payment))
        return true;
    size_t standing = 0;
    Finding *finding = finding_add(
        findings, FINDING_PAID_TWICE, "%s and %s are attempts at one payment%s, and both executed",
        id_of(executed->items[0]), id_of(executed->items[1]),
        payment->reuse ? ", unless their key is in fact that of several" : "");
    FOR_EACH (attempt, *executed) {
        finding_add_block(finding_about(*attempt, finding), (*attempt)->execution.block);
        standing += !is_recovered_in_full(*attempt);
        if (attempt > executed->items)
            add_excess(finding, *attempt, 1);
    }
    finding->resolved = standing <= 1;
    describe_excess(finding, executed->items[0]);
    return finding->resolved;
}

static void check_resent_while_unknown(Reconciliation *all, const Payment *payment, bool resolved) {
    const Facts *open = NULL; /* of the attempts so far, the one that stayed unknown longest */
    uint64_t open_until = 0;
    for (size_t i = 0; i < payment->count; i++) {
        const Facts *attempt = payment->attempts[i];
        const Search *search = search_of(all, attempt);
        if (!search || !search_has_stamp(search))
            continue;
        uint64_t stamp = search->expected->stamp.value;
        if (open && stamp > intent_time(open->intent).value && stamp < open_until) {
            Finding *finding =
                finding_add(&all->findings, FINDING_RESENT_WHILE_UNKNOWN,
                            "%s was sent under a new stamp while %s could still land; until a call "
                            "is closed, retry only its very bytes",
                            id_of(attempt), id_of(open));
            finding_about(attempt, finding_about(open, finding));
            finding->resolved = resolved || open->execution.fate == FATE_NOT_EXECUTED;
        }
        uint64_t until = unknown_until(attempt->intent, &attempt->ledger->archive->rules);
        if (until > open_until) {
            open = attempt;
            open_until = until;
        }
    }
}

void find_double_payments(Reconciliation *all) {
    Calls executed = {0};
    FOR_EACH (call, all->calls)
        if (call->execution.count > 1)
            report_executed_twice(all, call);
    FOR_EACH (payment, all->payments) {
        if (payment->count == 1)
            continue;
        list_executions(payment, &executed);
        bool is_paid_once = check_paid_twice(payment, &executed, &all->findings);
        check_resent_while_unknown(all, payment, is_paid_once && !payment->summed.open);
    }
}
