#include "audit/report.h"

bool report_failed_verification(const Report *report) {
    return ledgers_have_problems(&report->ledgers) ||
           (report->certificate && !report->certificate->valid);
}

bool report_needs_attention(const Report *report) {
    return report->summary.ambiguous > 0;
}

void report_free(Report *report) {
    ledgers_free(&report->ledgers);
    free((void *)report->assumptions.items);
    journal_free(&report->journal);
    if (report->certificate) {
        problems_free(&report->certificate->problems);
        problems_free(&report->certificate->warnings);
    }
    arena_free(&report->arena);
    *report = (Report){0};
}
