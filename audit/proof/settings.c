#include "audit/proof/settings.h"

#include "audit/proof/known_ledgers.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

bool ledger_settings_override(LedgerSettings *settings, const LedgerTexts *given, Error *error) {
    if (given->window &&
        !duration_parse(bytes_of_text(given->window), &settings->window.value, error))
        return FAIL_AT(error, "--window");
    if (given->window && !settings->window.value)
        return FAIL(error, "--window: with a window of zero, a call still on its way would be "
                           "absent; give the ledger's real one, such as 24h2m");
    if (given->margin && !duration_parse(bytes_of_text(given->margin), &settings->margin, error))
        return FAIL_AT(error, "--margin");
    if (given->minting_account && !account_parse(bytes_of_text(given->minting_account),
                                                 &settings->minting_account.value, error))
        return FAIL_AT(error, "--minting-account");
    if (given->send_lifetime &&
        !duration_parse(bytes_of_text(given->send_lifetime), &settings->send_lifetime.value, error))
        return FAIL_AT(error, "--send-lifetime");
    if (given->look_back &&
        !duration_parse(bytes_of_text(given->look_back), &settings->look_back, error))
        return FAIL_AT(error, "--lookback");
    if (given->max_age && !duration_parse(bytes_of_text(given->max_age), &settings->max_age, error))
        return FAIL_AT(error, "--max-age");
    if (given->max_idle &&
        !duration_parse(bytes_of_text(given->max_idle), &settings->max_idle.value, error))
        return FAIL_AT(error, "--max-idle");
    if (given->max_idle)
        settings->max_idle.state = FIELD_PRESENT;
    if (given->send_lifetime)
        settings->send_lifetime.state = FIELD_PRESENT;
    if (given->window)
        settings->window.state = FIELD_PRESENT;
    if (given->minting_account)
        settings->minting_account.state = FIELD_PRESENT;
    settings->names_profile |= given->profile != NULL;
    return (settings->profile && !given->profile) ||
           profile_find(given->profile, &settings->profile, error);
}

enum {
    SETTINGS_FORMAT = 3
};

bool read_path(const Node *node, const char *file, const char **out, Error *error) {
    bool is_in_folder = strncmp(file, "/dev/", strlen("/dev/")) != 0; /* unlike a pipe */
    if (!read_name(node, lasting(), out, error))
        return false;
    if (!**out)
        return FAIL(error, "expected a path, found an empty text");
    if (**out != '/' && is_in_folder)
        *out = lasting_printf("%.*s%s", (int)(path_name(file) - file), file, *out);
    return true;
}

static bool read_places(const Node *entry, const char *file, LedgerEntry *out, Error *error) {
    const Node *archive = node_field(entry, "archive");
    const Node *url = node_field(entry, "url");
    out->name = arena_text(lasting(), entry->label.name);
    return (!archive || read_path(archive, file, &out->archive, error) ||
            FAIL_AT(error, "archive")) &&
           (!url || read_name(url, lasting(), &out->url, error) || FAIL_AT(error, "url"));
}

static bool read_entry(const Node *entry, LedgerSettings *settings, Error *error) {
    static const char *const names[] = {"profile",       "window",   "margin",  "minting_account",
                                        "send_lifetime", "lookback", "max_age", "max_idle",
                                        "about",         "archive",  "url",     NULL};
    LedgerTexts given = {0};
    const char **texts[] = {&given.profile,         &given.window,        &given.margin,
                            &given.minting_account, &given.send_lifetime, &given.look_back,
                            &given.max_age,         &given.max_idle};
    if (entry->kind != NODE_MAP)
        return FAIL_EXPECTED(error, "an object", entry);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (node_field(entry, names[i]) &&
            !read_name(node_field(entry, names[i]), lasting(), texts[i], error))
            return FAIL_AT(error, "%s", names[i]);
    return check_field_names(entry, names, error) &&
           ledger_settings_override(settings, &given, error);
}

static bool read_assignments(const Node *document, const char *name, Assignments *list,
                             Error *error) {
    const Node *map = node_field(document, name);
    if (map && map->kind != NODE_MAP)
        return FAIL(error, "%s: expected an object, with a text for each field", name);
    for (const Node *field = map ? map->first : NULL; field; field = field->next) {
        Assignment assignment = {.field = arena_text(lasting(), field->label.name)};
        if (!read_name(field, lasting(), &assignment.text, error))
            return FAIL_AT(error, "%s: %s", name, assignment.field);
        LIST_PUSH(*list, assignment);
    }
    return true;
}

static bool read_date_order(const Node *order, Mapping *mapping, Error *error) {
    const char *text = NULL;
    return !order || mapping_has_date_order(mapping) ||
           (read_name(order, lasting(), &text, error) &&
            mapping_set_date_order(mapping, text, error)) ||
           FAIL_AT(error, "date_order");
}

/* What the command line gave comes first, and so counts. */
static bool read_mapping(const Node *document, Mapping *mapping, Error *error) {
    const Node *zone = node_field(document, "time_zone");
    const char *text = NULL;
    return read_assignments(document, "columns", &mapping->columns, error) &&
           read_assignments(document, "set", &mapping->values, error) &&
           read_assignments(document, "means", &mapping->meanings, error) &&
           read_date_order(node_field(document, "date_order"), mapping, error) &&
           (!zone || mapping->zone.name ||
            (read_name(zone, lasting(), &text, error) && zone_parse(text, &mapping->zone, error)) ||
            FAIL_AT(error, "time_zone"));
}

/* One entry may have its symbol, and another its id. */
static bool check_is_new(const Settings *settings, const Principal *ledger, Error *error) {
    FOR_EACH (entry, settings->entries)
        if (principal_equal(&entry->ledger, ledger))
            return FAIL(error, "%s has an entry already; join the two",
                        principal_text(ledger).text);
    return true;
}

bool settings_may_have_options(const Node *document) {
    uint64_t format = 0;
    Error none;
    return read_u64(node_field(document, "format"), &format, &none) && format >= 3;
}

static bool has_keys_of_format_3(const Node *document, const Node *ledgers) {
    FOR_CHILDREN (entry, ledgers)
        if (node_field(entry, "archive") || node_field(entry, "url"))
            return true;
    return node_field(document, "options") != NULL;
}

bool settings_check_document(const Node *document, Error *error) {
    static const char *const names[] = {"format", "options",   "ledgers",    "columns", "set",
                                        "means",  "time_zone", "date_order", NULL};
    const Node *given = node_field(document, "ledgers");
    const Node *ledgers = given ? given : &EMPTY_NODE(NODE_MAP);
    if (!node_field(document, "format") || ledgers->kind != NODE_MAP)
        return FAIL(
            error,
            "expected {\"format\": %d, \"ledgers\": {\"<canister id>\": {\"profile\": ...}}}",
            SETTINGS_FORMAT);
    return check_format(node_field(document, "format"), SETTINGS_FORMAT, "settings file", error) &&
           check_field_names(document, names, error) && node_check_unique_fields(ledgers, error) &&
           (settings_may_have_options(document) || !has_keys_of_format_3(document, ledgers) ||
            FAIL(error, "options, archive and url need \"format\": 3"));
}

bool settings_read(const Node *document, const char *file, const LedgerTexts *typed,
                   Settings *settings, Error *error) {
    const Node *ledgers = node_field(document, "ledgers");
    if (!read_mapping(document, &settings->mapping, error))
        return false;
    for (const Node *entry = ledgers ? ledgers->first : NULL; entry; entry = entry->next) {
        LedgerEntry own = {.settings = settings->defaults};
        if (!ledger_name_parse(&settings->root, entry->label.name, &own.ledger, error) ||
            !check_is_new(settings, &own.ledger, error) ||
            !read_entry(entry, &own.settings, error) || !read_places(entry, file, &own, error) ||
            (settings_may_have_options(document) &&
             !ledger_settings_override(&own.settings, typed, error)))
            return FAIL_AT(error, "ledgers: %.*s", QUOTED(entry->label.name));
        LIST_PUSH(settings->entries, own);
    }
    return true;
}

bool settings_check_archives(const Settings *settings, const char *file, Error *error) {
    FOR_EACH (entry, settings->entries)
        if (!entry->archive)
            return FAIL(error, "%s: ledgers: %s: give its folder as \"archive\"", file,
                        entry->name);
    return settings->entries.count || FAIL(error, "%s: it has no ledgers", file);
}
