#include "reports/format.h"
#include "reports/json_sections.h"

enum {
    REPORT_SCHEMA = 1
};

bool write_json_report(const Report *report, Destination destination, Error *error) {
    JsonWriter json;
    json_start(&json, destination.stream, true);
    json_open_object(&json, NULL);
    json_count(&json, "schema", REPORT_SCHEMA);
    if (report->settings.uncertified)
        json_bool(&json, "uncertified", true);
    if (report->ledgers.count)
        json_ledgers_section(&json, report);
    if (report->certificate)
        json_certificate_section(&json, report);
    json_open_array(&json, "assumptions");
    FOR_EACH (sentence, report->assumptions)
        json_text(&json, NULL, *sentence);
    json_close_array(&json);
    if (report->log.path)
        json_log_section(&json, report);
    if (report->reconciled)
        json_intents_section(&json, report);
    if (report->books)
        json_books_section(&json, report);
    if (report->is_comparison)
        json_comparison_section(&json, &report->comparison);
    if (report->corpus.count)
        json_corpus_section(&json, &report->corpus);
    if (report->shown)
        json_block_section(&json, report);
    if (report->packed.folder)
        json_packed_section(&json, &report->packed);
    json_close_object(&json);
    bool ok = json_finish(&json, error);
    json_free(&json);
    return ok;
}
