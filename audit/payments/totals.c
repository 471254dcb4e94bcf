/* The counts and amounts that a report starts with. */
#include "audit/payments/steps.h"
#include "audit/wording/advice.h"

static Summary summarise(const Reconciliation *all) {
    Summary summary = {0};
    FOR_EACH (call, all->calls) {
        Status status = call->verdict.status;
        if (intent_is_unsent(call->intent) && !call->verdict.lookalike)
            summary.unsent++;
        else if (status == STATUS_FOUND)
            summary.found++;
        else if (status == STATUS_ABSENT)
            summary.absent++;
        else if (call->execution.is_settled)
            summary.settled++;
        else
            summary.ambiguous++;
        summary.need_profile += call->verdict.needs_profile && !call->execution.is_settled;
    }
    return summary;
}

static void add_payment(Reconciliation *all, Dict *by_ledger, const Principal *canister,
                        size_t which, NatField amount) {
    size_t index = dict_get(by_ledger, principal_bytes(canister));
    if (index == DICT_MISSING) {
        index = all->totals.count;
        dict_put(by_ledger, principal_bytes(canister), index);
        LIST_PUSH(all->totals, (PaymentTotals){*canister, .ledger = ledgers_find(
                                                              all->input->ledgers, canister)});
    }
    Total *total = &all->totals.items[index].of[which];
    total->count++;
    amount_add(&total->amount, amount.value, 1);
}

void sum_up_payments(Reconciliation *all) {
    Dict by_ledger = {0};
    all->summary = summarise(all);
    FOR_EACH (judgement, all->judgements) {
        const Facts *call = judgement->facts;
        Transaction asked = asked_of(call);
        if (call == latest_attempt(call->payment))
            add_payment(all, &by_ledger, &call->intent->ledger, judgement->action,
                        transaction_is_approval(&asked) ? (NatField){0} : asked.amount);
    }
    FOR_EACH (finding, all->findings)
        if (HAS(finding->overpaid) && !finding->resolved && finding->ledger)
            add_payment(all, &by_ledger, finding->ledger, TOTAL_OVERPAID, finding->overpaid);
}

size_t payments_counted(const Reconciliation *all, size_t which) {
    size_t count = 0;
    FOR_EACH (totals, all->totals)
        count += totals->of[which].count;
    return count;
}

const char *total_name(size_t which) {
    return which == TOTAL_OVERPAID ? "overpaid" : action_name((Action)which);
}
