#include "audit/payments/reconciliation.h"

#include "audit/journal/entry.h"
#include "audit/payments/steps.h"

static bool find_decimals(const void *ledgers, const Principal *canister, unsigned *decimals) {
    const Ledger *ledger = ledgers_find(ledgers, canister);
    *decimals = ledger ? ledger->archive.info.decimals : 0;
    return ledger && ledger->archive.info.has_decimals;
}

bool reconciliation_read(Reconciliation *reconciliation, Files *files, const char *path,
                         const Ledgers *ledgers, const Settings *settings, Error *error) {
    Journal *journal = &reconciliation->journal;
    Judgements *judgements = &reconciliation->judgements;
    JournalContext context = {settings->has_ledger ? &settings->ledger : NULL, find_decimals,
                              ledgers};
    if (!journal_read(files, path, &context, journal, error))
        return false;
    judgements->items = allocate(journal->intents.count, sizeof *judgements->items);
    FOR_EACH (intent, journal->intents)
        judgements->items[judgements->count++].intent = intent;
    payments_link(journal, judgements);
    return true;
}

static Summary summarise(const Judgements *judgements) {
    Summary summary = {0};
    FOR_EACH (judgement, *judgements) {
        Status status = judgement->verdict.status;
        bool is_open = status_is_ambiguous(status) && !judgement_is_settled(judgement);
        summary.found += status == STATUS_FOUND;
        summary.absent += status == STATUS_ABSENT;
        summary.ambiguous += is_open;
        summary.settled += status_is_ambiguous(status) && !is_open;
        summary.need_profile += is_open && judgement->verdict.needs_profile;
    }
    return summary;
}

void reconciliation_conclude(Reconciliation *reconciliation, const char *general_doubt,
                             Findings *findings) {
    Judgements *judgements = &reconciliation->judgements;
    find_double_payments(judgements, findings);
    find_doubts(judgements, findings);
    findings_sort(findings);
    actions_decide(judgements, general_doubt);
    reconciliation->summary = summarise(judgements);
}

bool reconciliations_agree(const Reconciliation *a, const Reconciliation *b) {
    bool agree = a->judgements.count == b->judgements.count;
    for (size_t i = 0; agree && i < a->judgements.count; i++) {
        const Judgement *x = &a->judgements.items[i];
        const Judgement *y = &b->judgements.items[i];
        agree = x->verdict.ground == y->verdict.ground && x->verdict.block == y->verdict.block &&
                x->action == y->action && x->unit == y->unit;
    }
    return agree;
}
