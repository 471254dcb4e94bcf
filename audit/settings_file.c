#include "audit/settings_file.h"

#include "decoders/json/json_read.h"
#include "decoders/value/fields.h"

enum {
    SETTINGS_FORMAT = 1
};

static bool read_entry(const Node *entry, Arena *arena, LedgerSettings *settings, Error *error) {
    static const char *const names[] = {"profile",         "window", "margin",
                                        "minting_account", "about",  NULL};
    icrc3_options given = {0};
    const char **texts[] = {&given.profile, &given.window, &given.margin, &given.minting_account};
    if (entry->kind != NODE_MAP)
        return FAIL_EXPECTED(error, "an object", entry);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (node_field(entry, names[i]) &&
            !read_name(node_field(entry, names[i]), arena, texts[i], error))
            return FAIL_AT(error, "%s", names[i]);
    return check_field_names(entry, names, error) &&
           ledger_settings_override(settings, &given, error);
}

static bool read_document(const Node *document, const LedgerSettings *defaults, Arena *arena,
                          SettingsFile *out, Error *error) {
    static const char *const names[] = {"format", "ledgers", NULL};
    const Node *ledgers = node_field(document, "ledgers");
    uint64_t format = 0;
    if (!read_u64(node_field(document, "format"), &format, error) || format != SETTINGS_FORMAT ||
        !node_is(ledgers, NODE_MAP))
        return FAIL(
            error,
            "expected {\"format\": %d, \"ledgers\": {\"<canister id>\": {\"profile\": ...}}}",
            SETTINGS_FORMAT);
    if (!check_field_names(document, names, error) || !node_check_unique_fields(ledgers, error))
        return false;
    *out = (SettingsFile){.items = arena_array(arena, ledgers->count, sizeof *out->items)};
    if (!out->items)
        return FAIL_MEMORY(error);
    FOR_CHILDREN (entry, ledgers) {
        out->items[out->count].settings = *defaults;
        if (!principal_parse(entry->label.name, &out->items[out->count].ledger, error) ||
            !read_entry(entry, arena, &out->items[out->count++].settings, error))
            return FAIL_AT(error, "ledgers: %.*s", QUOTED(entry->label.name));
    }
    return true;
}

bool settings_file_read(const char *path, const LedgerSettings *defaults, Arena *arena,
                        SettingsFile *out, Error *error) {
    Node *document = NULL;
    return (json_read_file(path, arena, &document, error) &&
            read_document(document, defaults, arena, out, error)) ||
           FAIL_AT(error, "%s", path);
}
