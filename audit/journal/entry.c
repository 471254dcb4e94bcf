#include "audit/journal/entry.h"

#include "audit/journal/words.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

const char *const entry_fields[] = {"id",    "ledger", "caller",   "method", "arg", "arg_hex",
                                    "floor", "key",    "recovers", "sends",  NULL};
const char *const send_fields[] = {"outcome",        "block",      "sent_at", "answered_at",
                                   "ingress_expiry", "request_id", NULL};

const Send unknown_send = {.outcome_name = "unknown", .block = NO_BLOCK};

static Node *given(const Node *map, const char *name) {
    Node *field = node_field(map, name);
    return node_is(field, NODE_NULL) ? NULL : field;
}

/* Leaves `*out` NULL for a field that is missing or empty. */
static bool read_optional_name(const Node *map, const char *name, const char **out, Error *error) {
    const Node *field = given(map, name);
    bool empty = node_is(field, NODE_TEXT) && !field->bytes.size;
    return !field || empty || read_name(field, lasting(), out, error) || FAIL_IN(error, name);
}

static bool read_request_id(const Node *map, const EntryContext *context, Send *send,
                            Error *error) {
    const Node *field = given(map, "request_id");
    if (!node_is(field, NODE_ARRAY) && !node_is(field, NODE_MAP))
        return read_optional_name(map, "request_id", &send->request_id, error);
    Bytes bytes;
    if (!read_bytes(field, context->scratch, &bytes, error))
        return FAIL_IN(error, "request_id");
    send->request_id = hex_text(bytes, lasting());
    return true;
}

static bool read_send(const Node *map, const EntryContext *context, bool needs_block, Send *send,
                      Error *error) {
    if (!node_is(map, NODE_MAP))
        return FAIL_EXPECTED(error, "an object such as {\"outcome\": \"unknown\"}", map);
    if (!node_check_unique_fields(map, error) ||
        !read_optional_name(map, "outcome", &send->outcome_name, error))
        return false;
    send->outcome = outcome_of_answer(bytes_of_text(send->outcome_name));
    send->is_too_old = send->outcome == OUTCOME_REFUSAL && strstr(send->outcome_name, "TooOld");
    const Node *block = given(map, "block");
    if (block && !read_block_id(block, &send->block, error))
        return FAIL_IN(error, "block");
    if (send->outcome == OUTCOME_SUCCESS && !block && needs_block)
        return FAIL(error, "the outcome %s needs the block that the ledger named",
                    send->outcome_name) ||
               FAIL_IN(error, "block");
    if (block && send->outcome == OUTCOME_UNKNOWN)
        send->outcome = OUTCOME_SUCCESS;
    return read_time_field(map, "sent_at", &send->sent_at, error) &&
           read_time_field(map, "answered_at", &send->answered_at, error) &&
           read_time_field(map, "ingress_expiry", &send->ingress_expiry, error) &&
           read_request_id(map, context, send, error);
}

static bool read_sends(const Node *entry, const EntryContext *context, Intent *intent,
                       Error *error) {
    const Node *sends = given(entry, "sends");
    /* Ignoring {"outcome": "Ok", "block": 7} here could turn a known success into `absent`. */
    for (size_t i = 0; i < 2; i++)
        if (given(entry, send_fields[i]))
            return FAIL(error, "%s belongs to a send; move it into \"sends\": [{...}]",
                        send_fields[i]);
    if (!sends) {
        intent->sends.items = (Send *)&unknown_send;
        intent->sends.count = 1;
        return true;
    }
    if (sends->kind != NODE_ARRAY || !sends->count)
        return FAIL(error, "sends: expected an array of at least one send; leave it out for one "
                           "with an unknown outcome");
    /* A row gets room for the earlier send that may be assumed. */
    intent->sends.items = arena_array(lasting(), sends->count + context->is_flat, sizeof(Send));
    bool needs_block = !context->is_flat && !call_is_batch(&intent->call);
    FOR_CHILDREN (item, sends) {
        Send send = unknown_send;
        if (!read_send(item, context, needs_block, &send, error))
            return context->is_flat ? false : FAIL_AT(error, "sends[%zu]", intent->sends.count);
        intent->sends.items[intent->sends.count++] = send;
        intent->said = given(item, "outcome") ? send.outcome_name : intent->said;
    }
    return true;
}

/* Makes JSON hashable as a Value: every scalar becomes the text that it was written as. */
static void scalars_to_text(Node *node) {
    if (node->kind == NODE_ARRAY || node->kind == NODE_MAP) {
        FOR_CHILDREN (child, node)
            scalars_to_text(child);
        return;
    }
    if (node->kind == NODE_NULL)
        node->bytes = BYTES("null");
    if (node->kind == NODE_BOOL)
        node->bytes = bytes_of_text(node->nat.small ? "true" : "false");
    node->kind = NODE_TEXT;
}

/* A call that is looked for on another token's ledger would be absent. */
static bool check_token(const Call *call, const Principal *canister, const Ledger *ledger,
                        Error *error) {
    const char *symbol = ledger ? ledger->archive.info.symbol : NULL;
    const Principal *named = call->extras ? &call->extras->ledger : NULL;
    if (named && named->size && !principal_equal(named, canister))
        return FAIL(error, "it withdraws from %s; give that as its ledger",
                    principal_text(named).text);
    return !call->method->coin || !symbol || strncmp(symbol, "ck", 2) != 0 ||
           strstr(symbol, call->method->coin) ||
           FAIL(error, "it withdraws %s, but its ledger is that of %s", call->method->coin, symbol);
}

static bool read_call(const Node *fields, const Bytes *sent, const EntryContext *context,
                      Intent *intent, Error *error) {
    const Ledger *ledger = ledgers_find(context->journal->ledgers, &intent->ledger);
    Call call = intent->call;
    if (!fields && !sent)
        return FAIL(
            error,
            "arg: missing; give the method's argument as arg, or its Candid bytes as arg_hex");
    bool ok = sent ? call_read_candid(&call, *sent, context->scratch, error)
                   : call_read_argument(&call, fields, context->scratch, error);
    if (!ok || !check_token(&call, &intent->ledger, ledger, error) ||
        (ledger && !rules_check_call(&ledger->rules, &call, error)))
        return sent ? FAIL_IN(error, "arg_hex") : !context->is_flat && FAIL_AT(error, "arg");
    intent->call = call;
    return true;
}

static KnownBy known_by(const Intent *intent) {
    return intent->call.method ? intent->call.method->known_by : KNOWN_AS_UNMAPPED;
}

/* A fault that must not change the call's fingerprint waits until the rest is read. */
typedef struct {
    bool is_set;
    Error error;
} LateFault;

static bool read_argument(const Node *entry, const EntryContext *context, Intent *intent,
                          LateFault *late, Error *error) {
    Node *fields = given(entry, "arg");
    const Node *hex = given(entry, "arg_hex");
    Bytes sent = {0};
    if (fields && hex)
        return FAIL(error, "arg and arg_hex are both given; keep one");
    if (hex && !read_bytes(hex, context->scratch, &sent, error))
        return FAIL_IN(error, "arg_hex");
    if (intent->call.method && !read_call(fields, hex ? &sent : NULL, context, intent, error)) {
        if (known_by(intent) != KNOWN_AS_UNMAPPED)
            return false;
        *late = (LateFault){true, *error};
    }
    if (known_by(intent) == KNOWN_BY_FIELDS)
        return true;
    if (fields)
        scalars_to_text(fields);
    Hash hash = fields ? value_hash(fields, context->scratch) : sha256(sent);
    intent->unmapped_argument = LASTING_COPY(hash);
    return true;
}

/* A known name needs no copy. */
static bool read_method_name(const Node *entry, Intent *intent, Error *error) {
    const Node *name = given(entry, "method");
    for (const Method *method = methods; node_is(name, NODE_TEXT) && method->name; method++)
        if (bytes_are(name->bytes, method->name))
            intent->method_name = method->name;
    return intent->method_name || read_optional_name(entry, "method", &intent->method_name, error);
}

/* These tie an intent to others, so each is read whatever is wrong with the rest: a faulty
 * attempt must still keep its payment from being sent again. */
static bool read_names(const Node *entry, Intent *intent, Error *error) {
    bool ok = read_optional_name(entry, "recovers", &intent->recovers, error);
    ok &= read_optional_name(entry, "key", &intent->key, error);
    ok &= read_method_name(entry, intent, error);
    ok &= read_optional_name(entry, "id", &intent->id, error);
    if (ok && !intent->id)
        return FAIL(error, "missing; give each call a name of its own") || FAIL_IN(error, "id");
    if (ok && !intent->method_name)
        return FAIL(error, "missing; add it, or give it as in --set method=icrc1_transfer") ||
               FAIL_IN(error, "method");
    return ok;
}

bool journal_ledger(const JournalContext *context, Bytes name, Principal *out, Error *error) {
    *out = name.size ? *out : context->settings->ledger;
    return name.size ? ledgers_name(context->ledgers, name, out, error)
                     : context->settings->has_ledger ||
                           FAIL(error, "missing; add the ledger's canister id, or give --ledger");
}

static const Method *method_on(const JournalContext *context, const Principal *canister,
                               const char *name) {
    const Ledger *ledger = ledgers_find(context->ledgers, canister);
    return method_find(
        name, (ledger ? ledger->rules.profile : context->settings->defaults.profile)->name);
}

const Method *journal_method(const EntryContext *context, Bytes ledger, Bytes name) {
    if (context->maps_no_method)
        return NULL;
    const char *text = arena_text(context->scratch, name);
    const Method *method = method_find(text, NULL);
    Principal canister;
    Error is_unnamed;
    return method || !journal_ledger(context->journal, ledger, &canister, &is_unnamed)
               ? method
               : method_on(context->journal, &canister, text);
}

static bool read_ledger(const Node *entry, const EntryContext *context, Intent *intent,
                        Error *error) {
    const Node *ledger = given(entry, "ledger");
    bool is_named = node_is(ledger, NODE_TEXT) && ledger->bytes.size;
    bool ok = ledger && !is_named
                  ? read_principal(ledger, &intent->ledger, error)
                  : journal_ledger(context->journal, is_named ? ledger->bytes : (Bytes){0},
                                   &intent->ledger, error);
    intent->needs_archive =
        !ok && is_named && !text_contains(ledger->bytes, '-') && !context->journal->ledgers->count;
    return ok || FAIL_IN(error, "ledger");
}

static bool read_caller(const Node *entry, Intent *intent, Error *error) {
    const Node *caller = given(entry, "caller");
    return (caller ? read_principal(caller, &intent->call.caller, error)
                   : FAIL(error, "missing; add the principal that made the call, or give --set "
                                 "caller=PRINCIPAL")) ||
           FAIL_IN(error, "caller");
}

static bool holds_failed_delivery(const Node *node) {
    if (node->kind != NODE_MAP && node->kind != NODE_ARRAY)
        return node->kind == NODE_TEXT && names_failed_delivery(node->bytes);
    FOR_CHILDREN (child, node)
        if (names_failed_delivery(child->label.name) || holds_failed_delivery(child))
            return true;
    return false;
}

static bool says_failure(const Node *entry, const Mapping *mapping, const Intent *intent) {
    FOR_EACH (send, intent->sends)
        if (word_says_failure(mapping, bytes_of_text(send->outcome_name)))
            return true;
    return holds_failed_delivery(entry);
}

static bool read_fields(const Node *entry, const EntryContext *context, Intent *intent,
                        LateFault *late, Error *error) {
    if (!read_names(entry, intent, error) || !node_check_unique_fields(entry, error))
        return false;
    const Node *floor = given(entry, "floor");
    bool has_ledger = read_ledger(entry, context, intent, error);
    if (!context->maps_no_method)
        intent->call.method = method_on(context->journal, &intent->ledger, intent->method_name);
    return has_ledger && read_caller(entry, intent, error) &&
           read_argument(entry, context, intent, late, error) &&
           (!floor || read_block_id(floor, &intent->floor, error) || FAIL_IN(error, "floor")) &&
           read_sends(entry, context, intent, error);
}

/* So that a settlement of a faulty entry is bound to what it says, too. */
static void hash_as_written(const Node *entry, Arena *scratch, Intent *intent) {
    static const char *const names[] = {"ledger", "caller", "arg", "arg_hex"};
    Sha256 state = sha256_start();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Node *field = given(entry, names[i]);
        if (field)
            scalars_to_text(field);
        Hash hash = field ? value_hash(field, scratch) : (Hash){0};
        sha256_add(&state, hash_bytes(&hash));
    }
    Hash whole = sha256_finish(&state);
    intent->unmapped_argument = LASTING_COPY(whole);
}

bool entry_read(Node *entry, uint64_t line, const EntryContext *context, Intent *out,
                Error *error) {
    *out = (Intent){.line = line};
    LateFault late;
    late.is_set = false;
    bool is_sound = read_fields(entry, context, out, &late, error);
    if (!is_sound && (!out->call.asked.operation || known_by(out) == KNOWN_AS_UNMAPPED))
        hash_as_written(entry, context->scratch, out);
    out->caveats.says_failure = call_undone_by(&out->call) &&
                                says_failure(entry, &context->journal->settings->mapping, out);
    if (!out->id)
        out->id = lasting_printf("(line %" PRIu64 ")", line);
    if (late.is_set)
        *error = late.error;
    return is_sound && !late.is_set;
}

bool method_was_unmapped(const Method *method) {
    return method && method->known_by == KNOWN_AS_UNMAPPED;
}

const Hash *entry_unmapped_fingerprint(Node *entry, const EntryContext *context) {
    ArenaMark mark = lasting()->top;
    Intent intent;
    Error fault;
    bool is_sound = entry_read(entry, 0, context, &intent, &fault);
    (void)is_sound; /* a faulty entry has a fingerprint too */
    Hash fingerprint = intent_fingerprint(&intent);
    arena_rewind(lasting(), mark);
    return LASTING_COPY(fingerprint);
}
