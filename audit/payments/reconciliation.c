#include "audit/payments/reconciliation.h"

#include "audit/payments/steps.h"

bool reconciliation_read(Reconciliation *reconciliation, Files *files, const char *path,
                         const JournalContext *context, Error *error) {
    Journal *journal = &reconciliation->journal;
    Judgements *judgements = &reconciliation->judgements;
    if (!journal_read(files, path, context, journal, error))
        return false;
    judgements->items = allocate(journal->intents.count, sizeof *judgements->items);
    FOR_EACH (intent, journal->intents)
        judgements->items[judgements->count++] =
            (Judgement){intent, .ledger = ledgers_find(context->ledgers, &intent->ledger)};
    payments_link(journal, judgements, context->settings->has_unique_memos);
    return true;
}

static Summary summarise(const Judgements *judgements) {
    Summary summary = {0};
    FOR_EACH (judgement, *judgements) {
        Status status = judgement->verdict->status;
        bool is_open = status_is_ambiguous(status) && !judgement_is_settled(judgement);
        summary.found += status == STATUS_FOUND;
        summary.absent += status == STATUS_ABSENT;
        summary.ambiguous += is_open;
        summary.settled += status_is_ambiguous(status) && !is_open;
        summary.need_profile += is_open && judgement->verdict->needs_profile;
    }
    return summary;
}

static void add_payment(Reconciliation *reconciliation, Dict *by_ledger, const Principal *canister,
                        const Ledgers *ledgers, size_t which, NatField amount) {
    size_t index = dict_get(by_ledger, principal_bytes(canister));
    if (index == DICT_MISSING) {
        index = reconciliation->payments.count;
        dict_put(by_ledger, principal_bytes(canister), index);
        LIST_PUSH(reconciliation->payments,
                  (PaymentTotals){*canister, .ledger = ledgers_find(ledgers, canister)});
    }
    Total *total = &reconciliation->payments.items[index].of[which];
    total->count++;
    amount_add(&total->amount, amount.value, 1);
}

static void total_payments(Reconciliation *reconciliation, const Ledgers *ledgers,
                           const Findings *findings) {
    Dict by_ledger = {0};
    FOR_EACH (judgement, reconciliation->judgements) {
        Transaction call = judgement_call(judgement);
        if (judgement == judgement->latest_attempt)
            add_payment(reconciliation, &by_ledger, &judgement->intent->ledger, ledgers,
                        judgement->action,
                        transaction_is_approval(&call) ? (NatField){0} : call.amount);
    }
    FOR_EACH (finding, *findings)
        if (HAS(finding->overpaid) && !finding->resolved && finding->ledger)
            add_payment(reconciliation, &by_ledger, finding->ledger, ledgers, TOTAL_OVERPAID,
                        finding->overpaid);
}

void reconciliation_conclude(Reconciliation *reconciliation, const Ledgers *ledgers,
                             const char *general_doubt, Findings *findings) {
    Judgements *judgements = &reconciliation->judgements;
    find_doubts(judgements, findings);
    find_recoveries(judgements, findings);
    find_double_payments(judgements, findings);
    FOR_EACH (ledger, *ledgers)
        find_repeats(judgements, ledger, findings);
    findings_sort(findings);
    actions_decide(judgements, general_doubt);
    reconciliation->summary = summarise(judgements);
    total_payments(reconciliation, ledgers, findings);
}

size_t payments_counted(const Reconciliation *reconciliation, size_t which) {
    size_t count = 0;
    FOR_EACH (totals, reconciliation->payments)
        count += totals->of[which].count;
    return count;
}

const char *total_name(size_t which) {
    return which == TOTAL_OVERPAID ? "overpaid" : action_name((Action)which);
}

bool reconciliations_agree(const Reconciliation *a, const Reconciliation *b) {
    bool agree = a->judgements.count == b->judgements.count;
    for (size_t i = 0; agree && i < a->judgements.count; i++) {
        const Judgement *x = &a->judgements.items[i];
        const Judgement *y = &b->judgements.items[i];
        agree = x->verdict->ground == y->verdict->ground &&
                x->verdict->block == y->verdict->block && x->action == y->action &&
                x->unit == y->unit;
    }
    return agree;
}
