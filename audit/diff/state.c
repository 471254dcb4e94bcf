#include "audit/diff/state.h"

#include "decoders/json/json.h"
#include "decoders/value/fields.h"

static const char *const result_names[] = {"passed", "failed", "skipped"};

const char *probe_result_name(ProbeCheckResult result) {
    return result_names[result];
}

/* Each reads one value of the file, or one item of a list. */
typedef bool StateReader(const Node *node, LedgerState *state, Error *error);

static bool read_text(const Node *node, const char **out, Error *error) {
    if (!node_is(node, NODE_TEXT))
        return FAIL_EXPECTED(error, "text", node);
    *out = arena_text(lasting(), node->bytes);
    return strlen(*out) == node->bytes.size || FAIL(error, "the text holds a NUL");
}

static bool read_text_of(const Node *map, const char *name, const char **out, Error *error) {
    return read_text(node_field(map, name), out, error) || FAIL_AT(error, "%s", name);
}

static bool read_number(const Node *node, NatField *out, Error *error) {
    out->state = FIELD_PRESENT;
    return read_nat(node, lasting(), &out->value, error);
}

static bool read_each(const Node *list, StateReader *read, LedgerState *state, Error *error) {
    size_t number = 0;
    if (!node_is(list, NODE_ARRAY))
        return FAIL_EXPECTED(error, "a list", list);
    FOR_CHILDREN (item, list) {
        number++;
        if ((item->kind == NODE_MAP && !node_check_unique_fields(item, error)) ||
            !read(item, state, error))
            return FAIL_AT(error, "item %zu", number);
    }
    return true;
}

static bool read_entry(const Node *node, LedgerState *state, Error *error) {
    MetadataEntry entry;
    if (!read_text_of(node, "key", &entry.key, error) ||
        !read_text_of(node, "type", &entry.type, error) ||
        !read_text_of(node, "value", &entry.value, error))
        return false;
    LIST_PUSH(state->metadata, entry);
    return true;
}

static bool read_standard(const Node *node, LedgerState *state, Error *error) {
    LIST_PUSH(state->standards, NULL);
    return read_text(node, &state->standards.items[state->standards.count - 1], error);
}

static bool read_archive(const Node *node, LedgerState *state, Error *error) {
    ArchiveCanister archive;
    if (!read_principal(node_field(node, "canister"), &archive.canister, error) ||
        !read_u64(node_field(node, "start"), &archive.blocks.start, error) ||
        !read_u64(node_field(node, "end"), &archive.blocks.end, error))
        return false;
    LIST_PUSH(state->archives, archive);
    return true;
}

static bool read_controller(const Node *node, LedgerState *state, Error *error) {
    LIST_PUSH(state->controllers, (Principal){0});
    return read_principal(node, &state->controllers.items[state->controllers.count - 1], error);
}

static bool read_check(const Node *node, LedgerState *state, Error *error) {
    ProbeCheck check = {0};
    const char *result = NULL;
    if (!read_text_of(node, "name", &check.name, error) ||
        !read_text_of(node, "result", &result, error) ||
        (optional_value(node_field(node, "reason")) &&
         !read_text_of(node, "reason", &check.reason, error)))
        return false;
    while (strcmp(result, result_names[check.result]) != 0)
        if (++check.result == COUNT_OF(result_names))
            return FAIL(error, "result: expected passed, failed or skipped");
    LIST_PUSH(state->checks, check);
    return true;
}

static bool read_tip(const Node *tip, LedgerState *state, Error *error) {
    return read_u64(node_field(tip, "log_length"), &state->log_length, error) &&
           (!state->log_length || read_hex_hash(node_field(tip, "hash"), &state->tip_hash, error));
}

static bool read_minting_account(const Node *node, LedgerState *state, Error *error) {
    if (node_is(node, NODE_TEXT) && bytes_are(node->bytes, "none"))
        return true;
    state->minting_account.state = FIELD_PRESENT;
    return read_account(node, lasting(), &state->minting_account.value, error);
}

static bool read_window(const Node *node, TimeField *window, Error *error) {
    window->state = FIELD_PRESENT;
    return node_is(node, NODE_TEXT) ? duration_parse(node->bytes, &window->value, error)
                                    : FAIL_EXPECTED(error, "a duration, such as 24h1m", node);
}

typedef struct {
    const Node *document;
    const char *key; /* the last that was looked up, for an error to name */
    const Node *value;
} Fields;

static const Node *field(Fields *fields, const char *key) {
    fields->key = key;
    return fields->value = node_field(fields->document, key);
}

/* A key that is missing is no null: it reaches its reader, which refuses it. */
static bool is_measured(Fields *fields, const char *key) {
    return !node_is(field(fields, key), NODE_NULL);
}

static bool note_measured(Fields *fields, const char *key, bool *flag) {
    *flag = is_measured(fields, key);
    return *flag;
}

static bool read_measures(Fields *in, LedgerState *state, Error *error) {
    return (!is_measured(in, "name") || read_text(in->value, &state->name, error)) &&
           (!is_measured(in, "symbol") || read_text(in->value, &state->symbol, error)) &&
           (!is_measured(in, "decimals") || read_number(in->value, &state->decimals, error)) &&
           (!is_measured(in, "fee") || read_number(in->value, &state->fee, error)) &&
           (!note_measured(in, "minting_account", &state->has_minting_account) ||
            read_minting_account(in->value, state, error)) &&
           (!note_measured(in, "metadata", &state->has_metadata) ||
            read_each(in->value, read_entry, state, error)) &&
           (!note_measured(in, "standards", &state->has_standards) ||
            read_each(in->value, read_standard, state, error)) &&
           (!note_measured(in, "archives", &state->has_archives) ||
            read_each(in->value, read_archive, state, error)) &&
           (!note_measured(in, "module_hash", &state->has_module_hash) ||
            read_hex_hash(in->value, &state->module_hash, error)) &&
           (!note_measured(in, "controllers", &state->has_controllers) ||
            read_each(in->value, read_controller, state, error)) &&
           (!is_measured(in, "memo_limit") || read_number(in->value, &state->memo_limit, error)) &&
           (!is_measured(in, "window") || read_window(in->value, &state->window, error));
}

static bool read_flag(const Node *node, bool *out, Error *error) {
    *out = node_is(node, NODE_BOOL) && node->nat.small;
    return node_is(node, NODE_BOOL) || FAIL_EXPECTED(error, "true or false", node);
}

bool ledger_state_read(Bytes json, LedgerState *out, Error *error) {
    Node *document = NULL;
    *out = (LedgerState){0};
    if (!json_parse(json, lasting(), &document, error))
        return false;
    if (!node_field(document, "format"))
        return FAIL(error, "it holds no ledger's state");
    if (!check_format(node_field(document, "format"), LEDGER_STATE_FORMAT, "state file", error) ||
        !node_check_unique_fields(document, error))
        return false;
    Fields in = {.document = document};
    return (read_principal(field(&in, "ledger"), &out->ledger, error) &&
            read_tip(field(&in, "tip"), out, error) && read_measures(&in, out, error) &&
            read_flag(field(&in, "canaries"), &out->ran_canaries, error) &&
            read_each(field(&in, "checks"), read_check, out, error)) ||
           FAIL_AT(error, "%s", in.key);
}

static void write_number(JsonWriter *json, const char *key, NatField number) {
    json_text(json, key, HAS(number) ? nat_text(number.value, lasting()) : NULL);
}

static void write_hash(JsonWriter *json, const char *key, bool is_known, const Hash *hash) {
    json_text(json, key, is_known ? hash_text(hash).text : NULL);
}

/* False if it wrote null in place of the list. */
static bool open_list(JsonWriter *json, const char *key, bool is_known) {
    (is_known ? json_open_array : json_null)(json, key);
    return is_known;
}

static void write_token(JsonWriter *json, const LedgerState *state) {
    json_text(json, "name", state->name);
    json_text(json, "symbol", state->symbol);
    write_number(json, "decimals", state->decimals);
    write_number(json, "fee", state->fee);
    if (HAS(state->minting_account))
        json_account(json, "minting_account", &state->minting_account.value);
    else
        json_text(json, "minting_account", state->has_minting_account ? "none" : NULL);
    if (open_list(json, "metadata", state->has_metadata)) {
        FOR_EACH (entry, state->metadata) {
            json_open_object(json, NULL);
            json_text(json, "key", entry->key);
            json_text(json, "type", entry->type);
            json_text(json, "value", entry->value);
            json_close_object(json);
        }
        json_close_array(json);
    }
    if (open_list(json, "standards", state->has_standards)) {
        FOR_EACH (standard, state->standards)
            json_text(json, NULL, *standard);
        json_close_array(json);
    }
}

static void write_canisters(JsonWriter *json, const LedgerState *state) {
    if (open_list(json, "archives", state->has_archives)) {
        FOR_EACH (archive, state->archives) {
            json_open_object(json, NULL);
            json_principal(json, "canister", &archive->canister);
            json_u64(json, "start", archive->blocks.start);
            json_u64(json, "end", archive->blocks.end);
            json_close_object(json);
        }
        json_close_array(json);
    }
    write_hash(json, "module_hash", state->has_module_hash, &state->module_hash);
    if (open_list(json, "controllers", state->has_controllers)) {
        FOR_EACH (controller, state->controllers)
            json_principal(json, NULL, controller);
        json_close_array(json);
    }
}

void probe_checks_write(JsonWriter *json, const LedgerState *state) {
    json_open_array(json, "checks");
    FOR_EACH (check, state->checks) {
        json_open_object(json, NULL);
        json_text(json, "name", check->name);
        json_text(json, "result", probe_result_name(check->result));
        json_text(json, "reason", check->reason);
        json_close_object(json);
    }
    json_close_array(json);
}

bool ledger_state_write(const char *folder, const LedgerState *state, Error *error) {
    JsonWriter json;
    json_start(&json, NULL, true);
    json_open_object(&json, NULL);
    json_count(&json, "format", LEDGER_STATE_FORMAT);
    json_principal(&json, "ledger", &state->ledger);
    json_open_object(&json, "tip");
    json_u64(&json, "log_length", state->log_length);
    write_hash(&json, "hash", state->log_length, &state->tip_hash);
    json_close_object(&json);
    write_token(&json, state);
    write_canisters(&json, state);
    write_number(&json, "memo_limit", state->memo_limit);
    json_text(&json, "window", HAS(state->window) ? duration_text(state->window.value).text : NULL);
    json_bool(&json, "canaries", state->ran_canaries);
    probe_checks_write(&json, state);
    json_close_object(&json);
    return write_whole_file(lasting_printf("%s/" STATE_FILE, folder), json_finish(&json, lasting()),
                            error);
}
