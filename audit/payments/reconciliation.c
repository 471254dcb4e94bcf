#include "audit/payments/reconciliation.h"

#include "audit/payments/steps.h"
#include "audit/settlement/accepted.h"

bool reconciliation_read(ReconciliationInput *input, Files *files, const char *path,
                         const JournalContext *context, Error *error) {
    input->ledgers = context->ledgers;
    input->settings = context->settings;
    input->run.journal = &input->journal;
    if (!journal_read(files, path, context, &input->journal, error))
        return false;
    input->records = allocate(input->journal.intents.count, sizeof(Records *));
    return true;
}

static void start(const ReconciliationInput *input, Reconciliation *all) {
    static const Records no_records;
    static const Resembling nothing = {.block = NO_BLOCK};
    const Ledgers *ledgers = input->ledgers;
    size_t count = input->journal.intents.count;
    *all = (Reconciliation){
        .input = input,
        .calls = {allocate(count, sizeof(Facts)), .count = count},
        .searches = allocate(count, sizeof(Search *)),
        .matchers = allocate(ledgers->count, sizeof(Matcher)),
        .of_ledgers = allocate(ledgers->count + 1, sizeof(LedgerFacts)),
    };
    for (size_t i = 0; i <= ledgers->count; i++)
        all->of_ledgers[i] =
            (LedgerFacts){&input->run, .archive = i < ledgers->count ? &ledgers->items[i] : NULL};
    for (size_t i = 0; i < count; i++) {
        const Intent *intent = &input->journal.intents.items[i];
        const Ledger *archive = ledgers_find(ledgers, &intent->ledger);
        all->calls.items[i] = (Facts){
            .intent = intent,
            .ledger =
                &all->of_ledgers[archive ? (size_t)(archive - ledgers->items) : ledgers->count],
            .records = input->records[i] ? input->records[i] : &no_records,
            .resembling = &nothing,
        };
    }
}

bool reconcile(const ReconciliationInput *input, const BlockIds *pending, Reconciliation *out,
               Error *error) {
    start(input, out);
    for (size_t i = 0; i < input->ledgers->count; i++)
        if (!gather_verdicts(out, i, pending, error))
            return false;
    gather_verdicts_without_archive(out);
    gather_payments(out);
    gather_executions(out);
    gather_arrivals(out);
    gather_contradictions(out);
    gather_recoveries(out);
    gather_key_conflicts(out);
    for (LedgerFacts *ledger = out->of_ledgers; ledger->archive; ledger++) {
        gather_journal_traits(out, ledger);
        gather_resemblances(out, ledger);
        explain_disagreements(out, ledger);
    }
    find_double_payments(out);
    findings_sort(&out->findings);
    findings_accept(&out->findings, input->ledgers, &input->accepted);
    gather_accepted_refunds(out);

    out->judgements.items = allocate(out->calls.count, sizeof(Judgement));
    FOR_EACH (call, out->calls)
        out->judgements.items[out->judgements.count++] = judgement_of(call);
    group_questions(out);
    sum_up_payments(out);
    return true;
}

bool reconciliations_agree(const Reconciliation *a, const Reconciliation *b) {
    bool agree = a->judgements.count == b->judgements.count;
    for (size_t i = 0; agree && i < a->judgements.count; i++) {
        const Facts *x = &a->calls.items[i];
        const Facts *y = &b->calls.items[i];
        agree = a->judgements.items[i].action == b->judgements.items[i].action &&
                a->judgements.items[i].doubt.kind == b->judgements.items[i].doubt.kind &&
                x->verdict.ground == y->verdict.ground && x->verdict.block == y->verdict.block &&
                x->undoing.unit == y->undoing.unit;
    }
    return agree;
}
