#include "reports/basis.h"
#include "reports/text/sections.h"

static void write_basis(TextWriter *text, const Report *report) {
    Basis basis = {0};
    basis_make(report, &basis);
    text_heading(text, "This report rests on");
    FOR_EACH (line, basis)
        text_line(text, arena_printf(&basis.arena, "  %-11s", line->name), "%s", line->value);
    text->line.failed |= basis.arena.failed;
    basis_free(&basis);
}

bool write_text_report(const Report *report, Destination destination, Error *error) {
    TextWriter text = {.destination = destination};
    text_ledgers_section(&text, report);
    if (report->certificate)
        text_certificate_section(&text, report);
    if (report->log.path)
        text_log_section(&text, report);
    if (report->assumptions.count)
        text_heading(&text, "Assumed");
    FOR_EACH (sentence, report->assumptions)
        text_line(&text, "  - ", "%s", *sentence);
    if (report->reconciled)
        text_intents_section(&text, report);
    if (report->books)
        text_books_section(&text, report);
    if (report->is_comparison)
        text_comparison_section(&text, &report->comparison);
    if (report->corpus.count)
        text_corpus_section(&text, &report->corpus);
    if (report->shown)
        text_block_section(&text, report);
    if (report->packed.folder)
        text_packed_section(&text, &report->packed);
    if (!report->is_settling)
        write_basis(&text, report);
    return text_finish(&text, error);
}
