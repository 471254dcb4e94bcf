#include "audit/request/stored_options.h"

#include "audit/proof/known_ledgers.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

const char *option_key(Option option) {
    char *key = (char *)lasting_printf("%s", option_table[option].name + strlen("--"));
    for (char *dash = strchr(key, '-'); dash; dash = strchr(dash, '-'))
        *dash = '_';
    return key;
}

bool option_names_path(Option option) {
    static const char *const paths[] = {"FILE", "DIR", "ARCHIVE", "PEM", NULL};
    const char *value = option_table[option].value;
    return value && is_one_of(bytes_of_text(value), paths);
}

bool request_set_stored(Request *request, Option option, const Node *node, const char *file,
                        Error *error) {
    const OptionInfo *info = &option_table[option];
    if (!info->value)
        return node->kind == NODE_BOOL
                   ? !node->nat.small || request_set(request, option, NULL, error)
                   : FAIL(error, "expected true or false");
    bool is_list = info->is_repeatable && node->kind == NODE_ARRAY;
    for (const Node *item = is_list ? node->first : node; item;
         item = is_list ? item->next : NULL) {
        const char *text = NULL;
        if (!(option_names_path(option) ? read_path(item, file, &text, error)
                                        : read_name(item, lasting(), &text, error)) ||
            !request_set(request, option, text, error))
            return false;
    }
    return true;
}

/* Of any command. */
static Option option_with_key(Bytes key) {
    for (Option option = OPTION_NONE + 1; option < OPTION_COUNT; option++)
        if (bytes_are(key, option_key(option)))
            return option;
    return OPTION_NONE;
}

/* These have a value for each field or word, and the first that applies counts. */
static bool adds_to_typed(Option option) {
    return option == OPTION_COLUMN || option == OPTION_SET || option == OPTION_MEANS;
}

static bool take_option(Request *request, const Node *stored, Error *error) {
    Option named = option_with_key(stored->label.name);
    Option own = OPTION_NONE;
    Error lacks_it;
    if (!named)
        return FAIL(error, "no command has such an option; --root-key is written as root_key");
    if (named == OPTION_SETTINGS)
        return FAIL(error, "one settings file cannot name another");
    if (!usage_find(request->usage, bytes_of_text(option_table[named].name), &own, &lacks_it) ||
        (request->typed->values[own] && !adds_to_typed(own)) ||
        (request->is_case && option_table[own].is_incidental))
        return true;
    return request_set_stored(request, own, stored, request->values[OPTION_SETTINGS], error);
}

static bool take_options(Request *request, const Node *options, Error *error) {
    if (options->kind != NODE_MAP)
        return FAIL_EXPECTED(error, "an object", options);
    FOR_CHILDREN (stored, options)
        if (!take_option(request, stored, error))
            return FAIL_AT(error, "%.*s", QUOTED(stored->label.name));
    return node_check_unique_fields(options, error);
}

/* A name that is wrong, or not of this network, is refused once the root key is known. */
static bool may_be_meant(const Request *request, Bytes name) {
    const RootKey mainnet = {.is_mainnet = true};
    const char *meant = request->values[OPTION_LEDGER];
    Principal ids[2];
    Error later;
    return !meant || !ledger_name_parse(&mainnet, bytes_of_text(meant), &ids[0], &later) ||
           !ledger_name_parse(&mainnet, name, &ids[1], &later) || principal_equal(&ids[0], &ids[1]);
}

static bool take_archives(Request *request, const Node *ledgers, Error *error) {
    const Usage *usage = request->usage;
    bool are_operands = usage->operand && strcmp(usage->operand, "ARCHIVE") == 0;
    Option option = OPTION_NONE;
    Error lacks_it;
    if (request->archives.count ||
        (!are_operands && !usage_find(usage, BYTES("--archive"), &option, &lacks_it)))
        return true;
    FOR_CHILDREN (entry, ledgers) {
        const Node *archive = node_field(entry, "archive");
        const char *path = NULL;
        if (!archive || !may_be_meant(request, entry->label.name))
            continue;
        if (!read_path(archive, request->values[OPTION_SETTINGS], &path, error))
            return FAIL_AT(error, "%.*s: archive", QUOTED(entry->label.name));
        if (are_operands)
            request_add_operand(request, path);
        else if (!request_set(request, option, path, error))
            return false;
    }
    return !are_operands || usage->many_operands || request->archives.count < 2 ||
           FAIL(error, "%s takes one archive, and there are %zu; choose with --ledger", usage->name,
                request->archives.count);
}

static bool take_document(Request *request, const Node *document, Error *error) {
    const Node *options = node_field(document, "options");
    const Node *ledgers = node_field(document, "ledgers");
    return settings_check_document(document, error) &&
           (!options || take_options(request, options, error) || FAIL_AT(error, "options")) &&
           (!ledgers || take_archives(request, ledgers, error) || FAIL_AT(error, "ledgers"));
}

bool request_with_settings(const Request *given, Files *files, const Request **out, Error *error) {
    const char *path = given->values[OPTION_SETTINGS];
    Node *document = NULL;
    *out = given;
    if (!path || given->typed)
        return true;
    Request *whole = allocate(1, sizeof *whole);
    *whole = *given;
    whole->typed = given;
    /* The lists are then borrowed, and copied when they grow. */
    whole->operands.capacity = whole->archives.capacity = 0;
    for (Option option = OPTION_NONE; option < OPTION_COUNT; option++)
        whole->repeats[option].capacity = 0;
    if (!json_read_file(files, path, &document, error) || !take_document(whole, document, error))
        return FAIL_AT(error, "%s", path);
    whole->settings = document;
    *out = whole;
    return true;
}

static bool is_portable_option(const Node *field) {
    Option option = option_with_key(field->label.name);
    return !option_names_path(option) && !option_table[option].is_incidental &&
           !bytes_are(field->label.name, "url");
}

static bool is_portable_in_entry(const Node *field) {
    return !bytes_are(field->label.name, "archive") && !bytes_are(field->label.name, "url");
}

/* What is nested too deep to write was never read either: an `about`, or another's option. */
static void write_field(JsonWriter *json, const Node *field) {
    bool is_flat = true;
    if (field->kind == NODE_MAP || field->kind == NODE_ARRAY)
        FOR_CHILDREN (child, field)
            is_flat &= child->kind != NODE_MAP && child->kind != NODE_ARRAY;
    (void)!(is_flat && json_node(json, arena_text(lasting(), field->label.name), field));
}

static void write_some(JsonWriter *json, const Node *map, bool (*keeps)(const Node *field)) {
    json_open_object(json, arena_text(lasting(), map->label.name));
    FOR_CHILDREN (field, map)
        if (keeps(field))
            write_field(json, field);
    json_close_object(json);
}

Bytes request_portable_settings(const Request *request) {
    JsonWriter json;
    if (!settings_may_have_options(request->settings))
        return (Bytes){0};
    json_start(&json, NULL, true);
    json_open_object(&json, NULL);
    FOR_CHILDREN (field, request->settings) {
        if (bytes_are(field->label.name, "options")) {
            write_some(&json, field, is_portable_option);
        } else if (bytes_are(field->label.name, "ledgers")) {
            json_open_object(&json, "ledgers");
            FOR_CHILDREN (entry, field)
                write_some(&json, entry, is_portable_in_entry);
            json_close_object(&json);
        } else {
            write_field(&json, field);
        }
    }
    json_close_object(&json);
    return json_finish(&json, lasting());
}
