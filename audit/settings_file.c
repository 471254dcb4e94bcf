#include "audit/settings_file.h"

#include "decoders/fields.h"
#include "decoders/json_read.h"
#include "decoders/unwrap.h"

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

static bool read_document(const Node *document, const Principal *ledger, Arena *arena,
                          LedgerSettings *rules, Error *error) {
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
    FOR_CHILDREN (entry, ledgers) {
        Principal named;
        LedgerSettings settings = *rules;
        if (!principal_parse(entry->label.name, &named, error) ||
            !read_entry(entry, arena, &settings, error))
            return FAIL_AT(error, "ledgers: %.*s", QUOTED(entry->label.name));
        if (principal_equal(&named, ledger))
            *rules = settings;
    }
    return true;
}

bool settings_file_apply(const char *path, const Principal *ledger, LedgerSettings *rules,
                         Error *error) {
    Arena arena = {0};
    Input input;
    Node *document = NULL;
    bool is_plain = false;
    bool ok = input_open_unwrapped(&input, path, &is_plain, error) &&
              json_read_document(&input, &arena, &document, error) &&
              read_document(document, ledger, &arena, rules, error);
    input_close(&input);
    arena_free(&arena);
    return ok || FAIL_AT(error, "%s", path);
}
