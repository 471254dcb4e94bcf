#include "reports/format.h"
#include "reports/json/sections.h"

enum {
    REPORT_SCHEMA = 1
};

static void write_basis(JsonWriter *json, const Report *report) {
    const RootKey *root = &report->settings.root;
    json_text(json, "version", ICRC3_AUDIT_VERSION);
    json_text(json, "command", report->provenance.command);
    if (report->settings.uncertified || report->corpus.count) {
        json_null(json, "root_key");
    } else {
        json_open_object(json, "root_key");
        json_bool(json, "mainnet", root->is_mainnet);
        json_hex(json, "sha256", hash_bytes(&root->fingerprint));
        json_close_object(json);
    }
    json_open_array(json, "inputs");
    FOR_EACH (input, report->provenance.inputs) {
        HashText hash = hash_text(&input->hash);
        json_open_object(json, NULL);
        json_text(json, "role", input->role);
        json_text(json, "path", input->path);
        json_text(json, "sha256", input->has_hash ? hash.text : NULL);
        json_close_object(json);
    }
    json_close_array(json);
}

bool write_json_report(const Report *report, Destination destination, Error *error) {
    JsonWriter json;
    json_start(&json, destination.stream, true);
    json_open_object(&json, NULL);
    json_count(&json, "schema", REPORT_SCHEMA);
    write_basis(&json, report);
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
