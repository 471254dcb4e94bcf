#include "audit/include/icrc3_audit.h"
#include "reports/json/sections.h"

enum {
    REPORT_SCHEMA = 1
};

static void write_basis(JsonWriter *json, const Result *result) {
    const RootKey *root = &result->settings.root;
    json_text(json, "version", ICRC3_AUDIT_VERSION);
    json_text(json, "command", request_command(result->request, lasting()));
    if (result->settings.uncertified || result->has_many_keys) {
        json_null(json, "root_key");
    } else {
        json_open_object(json, "root_key");
        json_bool(json, "mainnet", root->is_mainnet);
        json_hex(json, "sha256", hash_bytes(&root->fingerprint));
        json_close_object(json);
    }
    json_open_array(json, "inputs");
    FOR_EACH (source, result->sources) {
        json_open_object(json, NULL);
        json_text(json, "role", source->role);
        json_text(json, "path", source->file->path);
        if (source->file->start)
            json_u64(json, "from_byte", source->file->start);
        json_hex(json, "sha256", hash_bytes(&source->file->hash));
        json_close_object(json);
    }
    json_close_array(json);
}

static const char *name_of(const void *names, const Account *account) {
    const AccountName *name = register_name_of(names, account);
    return name ? name->text : NULL;
}

void json_write_report(FILE *stream, const Result *result, JsonSection *proof, JsonSection *body) {
    JsonWriter json;
    json_start(&json, stream, true);
    json.name_of = name_of;
    json.names = &result->settings.mapping.names;
    json_open_object(&json, NULL);
    json_count(&json, "schema", REPORT_SCHEMA);
    write_basis(&json, result);
    if (result->settings.uncertified)
        json_bool(&json, "uncertified", true);
    if (result->ledgers.count)
        json_ledgers_section(&json, result);
    if (proof)
        proof(&json, result);
    JSON_TEXTS(&json, "assumptions", result->assumptions);
    if (result->log.path)
        json_log_section(&json, result);
    if (body)
        body(&json, result);
    json_close_object(&json);
    json_finish(&json, lasting());
}

void json_write_error(FILE *stream, const char *kind, const char *message) {
    JsonWriter json;
    json_start(&json, stream, true);
    json_open_object(&json, NULL);
    json_count(&json, "schema", REPORT_SCHEMA);
    json_text(&json, "version", ICRC3_AUDIT_VERSION);
    json_open_object(&json, "error");
    json_text(&json, "kind", kind);
    json_text(&json, "message", message);
    json_close_object(&json);
    json_close_object(&json);
    json_finish(&json, lasting());
}
