/* What has become of a payment, once the intents that undo it are counted. */
#include "audit/payments/calls.h"
#include "audit/payments/steps.h"

/* The ledger's own answers count here too, unless the history speaks against them. */
static Fate believed_fate(const Facts *call) {
    bool trusts_answers = call->execution.fate == FATE_UNKNOWN && !call->entry.is_contradicted &&
                          !call->verdict.lookalike && !call->intent->fault;
    return trusts_answers ? fate_by_answers(call->intent) : call->execution.fate;
}

static bool is_same_party(const Facts *original, Party party, const Facts *recovery, Party its) {
    const Ledger *archive = original->ledger->archive;
    Account a = party_of(original, party).value;
    Account b = party_of(recovery, its).value;
    return archive && archive->rules.records_stamps
               ? account_equal(&a, &b)
               : bytes_equal(account_holder(&a), account_holder(&b));
}

/* Only transfers have a way to go. An approval, say, is undone by another approval. */
static bool goes_back(const Facts *original, const Facts *recovery) {
    Operation back = recovery->intent->call.asked.operation;
    if (original->intent->call.asked.operation != OPERATION_TRANSFER || !back)
        return true;
    return back == OPERATION_TRANSFER &&
           principal_equal(&original->intent->ledger, &recovery->intent->ledger) &&
           is_same_party(original, PARTY_TO, recovery, PARTY_FROM) &&
           is_same_party(original, PARTY_FROM, recovery, PARTY_TO);
}

static void report_mismatch(const Facts *recovery, const char *how, Findings *findings) {
    const Facts *original = recovery->undoing.undoes;
    Finding *finding =
        finding_add(findings, FINDING_RECOVERY_MISMATCH, "%s is meant to undo %s, but %s",
                    id_of(recovery), id_of(original), how);
    finding_about(recovery, finding_about(original, finding));
    finding_add_block(finding, recovery->execution.block);
}

static void link_recovery(Reconciliation *all, Facts *recovery) {
    Facts *original =
        facts_of_intent(all, journal_find(&all->input->journal, recovery->intent->recovers));
    if (!original)
        return;
    if (!original->undoing.recoveries)
        original->undoing.recoveries = arena_array(lasting(), 1, sizeof(Recoveries));
    LIST_PUSH(original->undoing.recoveries->all, recovery);
    recovery->undoing.undoes = original;
    recovery->undoing.is_misdirected = !goes_back(original, recovery);
    original->undoing.recoveries->is_mismatched |= recovery->undoing.is_misdirected;
    if (recovery->undoing.is_misdirected)
        report_mismatch(recovery, "it does not go back the way that the payment came",
                        &all->findings);
}

static bool stands_for_unpaid_payment(const Facts *recovery) {
    const Payment *payment = recovery->payment;
    if (recovery != latest_attempt(payment) || intent_is_unsent(recovery->intent))
        return false;
    for (size_t i = 0; i < payment->count; i++)
        if (payment->attempts[i]->execution.fate != FATE_NOT_EXECUTED)
            return false;
    return true;
}

static void add_if_unpaid(Recoveries *sum, const Facts *recovery) {
    if (!stands_for_unpaid_payment(recovery))
        return;
    sum->unpaid = nat_add(sum->unpaid, asked_of(recovery).amount.value, lasting());
    sum->first_unpaid = sum->first_unpaid ? sum->first_unpaid : recovery;
    sum->last_unpaid = recovery;
}

static void sum_up(const Facts *original, Recoveries *sum, Findings *findings) {
    Transaction paid = asked_of(original);
    Nat amount = paid.operation == OPERATION_TRANSFER ? paid.amount.value : nat_of(0);
    Nat fees = fee_of(original);
    sum->owed = nat_multiply(amount, max_u64(original->execution.count, 2) - 1, lasting());
    FOR_EACH (item, sum->all) {
        const Facts *recovery = *item;
        NatField back = asked_of(recovery).amount;
        uint64_t block = recovery->execution.block;
        add_if_unpaid(sum, recovery);
        sum->open = believed_fate(recovery) == FATE_UNKNOWN ? recovery : sum->open;
        if (believed_fate(recovery) != FATE_EXECUTED ||
            (sum->executed && block != NO_BLOCK && block == sum->executed->execution.block))
            continue;
        /* One by a method that we cannot read is taken to undo the whole amount. */
        sum->returned = nat_add(sum->returned, HAS(back) ? back.value : amount, lasting());
        fees = nat_add(fees, fee_of(recovery), lasting());
        sum->executed = recovery;
    }
    Nat with_fees = nat_add(sum->returned, fees, lasting());
    if (sum->executed && !sum->is_mismatched && nat_compare(with_fees, amount) < 0) {
        sum->is_mismatched = true;
        report_mismatch(sum->executed,
                        lasting_printf("only %s of its %s base units came back",
                                       nat_text(sum->returned, lasting()),
                                       nat_text(amount, lasting())),
                        findings);
    }
    sum->is_whole = sum->executed && !sum->is_mismatched && nat_compare(with_fees, sum->owed) >= 0;
}

/* Where the attempts at one refund all executed, that is paid_twice already. */
static void report_excess(const Facts *original, Findings *findings) {
    const Recoveries *sum = original->undoing.recoveries;
    Transaction asked = asked_of(original);
    if (asked.operation != OPERATION_TRANSFER || !sum->executed || sum->is_mismatched)
        return;
    Nat paid = nat_multiply(asked.amount.value, max_u64(original->execution.count, 1), lasting());
    bool is_one_refund = sum->all.count > 1;
    bool came_back = false;
    FOR_EACH (recovery, sum->all) {
        is_one_refund &= (*recovery)->payment == sum->executed->payment;
        came_back |= is_recovered_in_full(*recovery);
    }
    if (is_one_refund || nat_compare(sum->returned, paid) <= 0 ||
        amounts_are_within_fees(sum->returned, paid, fee_of(original), lasting()))
        return;
    report_mismatch(sum->executed,
                    lasting_printf("%s base units came back for the %s that it paid",
                                   nat_text(sum->returned, lasting()), nat_text(paid, lasting())),
                    findings);
    findings->items[findings->count - 1].resolved = came_back;
}

static Unit unit_of(const Facts *original) {
    const Recoveries *recoveries = original->undoing.recoveries;
    Fate fate = believed_fate(original);
    if (fate == FATE_UNKNOWN || (recoveries && (recoveries->open || recoveries->is_mismatched)))
        return UNIT_AMBIGUOUS;
    if (fate == FATE_NOT_EXECUTED)
        return UNIT_NONE;
    return recoveries && recoveries->executed ? UNIT_RECOVERED : UNIT_ACTIVE;
}

void gather_recoveries(Reconciliation *all) {
    FOR_EACH (call, all->calls)
        if (call->intent->recovers)
            link_recovery(all, call);
    FOR_EACH (call, all->calls) {
        if (call->undoing.recoveries)
            sum_up(call, call->undoing.recoveries, &all->findings);
        call->undoing.unit = unit_of(call);
    }
    FOR_EACH (call, all->calls)
        if (call->undoing.recoveries)
            report_excess(call, &all->findings);
}
