#include "audit/report.h"

Judgement *report_find_judgement(const Report *report, const char *id) {
    const Intent *intent = journal_find(&report->journal, id);
    return intent ? &report->judgements.items[intent - report->journal.intents.items] : NULL;
}

bool report_failed_verification(const Report *report) {
    return ledgers_have_problems(&report->ledgers) || report->log.problems.count ||
           report->corpus.archive_failed || (report->certificate && !report->certificate->valid);
}

bool report_needs_attention(const Report *report) {
    return report->summary.ambiguous ||
           (!report->is_settling && findings_unresolved(&report->findings)) ||
           (report->books && report->books->mismatches.count) ||
           (report->is_comparison && comparison_needs_attention(&report->comparison)) ||
           report->corpus.with_status[CASE_FAILED];
}

void report_free(Report *report) {
    ledgers_free(&report->ledgers);
    free((void *)report->assumptions.items);
    findings_free(&report->findings);
    settlement_log_free(&report->log);
    books_free(report->books);
    comparison_free(&report->comparison);
    FOR_EACH (result, report->corpus)
        free((void *)result->notes.items);
    free(report->corpus.items);
    free(report->provenance.inputs.items);
    journal_free(&report->journal);
    if (report->certificate) {
        problems_free(&report->certificate->problems);
        problems_free(&report->certificate->warnings);
    }
    arena_free(&report->arena);
    *report = (Report){0};
}

bool reports_agree(const Report *a, const Report *b) {
    if (a->judgements.count != b->judgements.count || a->findings.count != b->findings.count ||
        report_failed_verification(a) != report_failed_verification(b))
        return false;
    for (size_t i = 0; i < a->judgements.count; i++) {
        const Judgement *x = &a->judgements.items[i];
        const Judgement *y = &b->judgements.items[i];
        if (x->verdict.status != y->verdict.status || x->verdict.rule != y->verdict.rule ||
            x->verdict.block != y->verdict.block || x->action != y->action || x->unit != y->unit)
            return false;
    }
    return true;
}
