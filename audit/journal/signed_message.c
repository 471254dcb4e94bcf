/* What `dfx canister sign` and quill write. Each keeps the envelope, as CBOR in hex, under
 * `content`: dfx at the top, and quill under `ingress`. Only the envelope is read, since that is
 * what was sent. Rosetta's signed transaction holds such envelopes too. Its signature is not
 * checked: a forged one can only have been refused. */
#include "audit/journal/entry.h"
#include "decoders/cbor/cbor.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

/* The network takes no message earlier than this before its expiry, drift included. */
#define LONGEST_EXPIRY (6 * MINUTE)

static bool holds_envelope(const Node *node) {
    return node_is(node_field(node, "content"), NODE_TEXT) &&
           (node_field(node, "call_type") || node_field(node, "request_type"));
}

bool is_signed_message(const Node *document) {
    if (document->kind != NODE_MAP || node_field(document, "method"))
        return false;
    if (node_field(document, "signed_transaction"))
        return true;
    FOR_CHILDREN (child, document)
        if (holds_envelope(child) || holds_envelope(node_field(child, "ingress")))
            return true;
    return holds_envelope(document);
}

static bool add_principal(Arena *arena, Node *entry, const char *name, const Node *bytes) {
    Principal principal;
    if (!node_is(bytes, NODE_BLOB) || !principal_from_bytes(bytes->bytes, &principal))
        return false;
    node_add(arena, entry, name, BYTES_NODE(NODE_PRINCIPAL, bytes->bytes));
    return true;
}

static bool add_entry(const Node *call, Bytes id, Bytes request_id, Arena *arena, Node *entries,
                      Error *error) {
    const Node *method = node_field(call, "method_name");
    const Node *argument = node_field(call, "arg");
    Node *entry = node_add(arena, entries, NULL, EMPTY_NODE(NODE_MAP));
    uint64_t expiry = 0;
    if (!add_principal(arena, entry, "ledger", node_field(call, "canister_id")) ||
        !add_principal(arena, entry, "caller", node_field(call, "sender")) ||
        !node_is(method, NODE_TEXT) || !node_is(argument, NODE_BLOB) ||
        !read_u64(node_field(call, "ingress_expiry"), &expiry, error))
        return FAIL(
            error,
            "expected a call with its canister_id, sender, method_name, arg and ingress_expiry");
    node_add(arena, entry, "id", BYTES_NODE(NODE_TEXT, id));
    node_add(arena, entry, "method", BYTES_NODE(NODE_TEXT, method->bytes));
    node_add(arena, entry, "arg_hex", BYTES_NODE(NODE_BLOB, argument->bytes));
    Node *send = node_add(arena, node_add(arena, entry, "sends", EMPTY_NODE(NODE_ARRAY)), NULL,
                          EMPTY_NODE(NODE_MAP));
    node_add(arena, send, "request_id", BYTES_NODE(NODE_TEXT, request_id));
    node_add(arena, send, "sent_at",
             (Node){NODE_NAT, .nat = nat_of(time_minus(expiry, LONGEST_EXPIRY))});
    node_add(arena, send, "ingress_expiry", (Node){NODE_NAT, .nat = nat_of(expiry)});
    return true;
}

static bool hash_request(const Node *call, Arena *arena, Hash *id, Error *error) {
    const Node *type = node_field(call, "request_type");
    if (!node_is(type, NODE_TEXT) || !bytes_are(type->bytes, "call"))
        return FAIL(error, "it is no update call, so it executes nothing; leave it out");
    if (!value_check(call, error) || !node_check_unique_fields(call, error))
        return false;
    /* The interface specification hashes a request as ICRC-3 does a Value. */
    *id = value_hash(call, arena);
    return true;
}

static Bytes id_text(const Hash *id, Arena *arena) {
    return bytes_of_text(hex_text(hash_bytes(id), arena));
}

static bool read_envelope(const Node *message, Arena *arena, Node *entries, Error *error) {
    const Node *stated = optional_value(node_field(message, "request_id"));
    Bytes bytes;
    Node *envelope = NULL;
    Hash id;
    if (!read_bytes(node_field(message, "content"), arena, &bytes, error) ||
        !cbor_parse(bytes, arena, &envelope, error))
        return false;
    const Node *call = node_field(envelope, "content");
    if (!hash_request(call, arena, &id, error))
        return false;
    if (stated &&
        !(read_bytes(stated, arena, &bytes, error) && bytes_equal(bytes, hash_bytes(&id))))
        return FAIL(error, "its request id is %s, not the one beside it; the file was changed",
                    hash_text(&id).text);
    return add_entry(call, id_text(&id, arena), id_text(&id, arena), arena, entries, error);
}

static void add_copy(Arena *arena, Node *map, const char *name, const Node *field) {
    Node copy = *field;
    copy.next = NULL;
    node_add(arena, map, name, copy);
}

/* What the user keeps beside a signed transaction is the entry's. An answer is that of a further
 * send, since it need not be the only one. What the envelope settles is named as ignored. */
static void add_fields_beside(const Node *document, Arena *arena, Node *entry) {
    static const char *const of_rosetta[] = {"signed_transaction", "network_identifier", NULL};
    static const char *const of_answer[] = {"outcome", "block", NULL};
    static const char *const of_user[] = {"key", "recovers", NULL};
    Node *sends = node_field(entry, "sends");
    Node *answer = NULL;
    FOR_CHILDREN (field, document) {
        Bytes name = field->label.name;
        const char *text = arena_text(arena, name);
        bool is_taken = is_one_of(name, entry_fields) && !is_one_of(name, of_user);
        if (!is_one_of(name, of_answer)) {
            if (!is_one_of(name, of_rosetta))
                add_copy(arena, entry,
                         is_taken ? arena_printf(arena, "%s beside signed_transaction", text)
                                  : text,
                         field);
            continue;
        }
        if (!answer) {
            answer = node_add(arena, sends, NULL, EMPTY_NODE(NODE_MAP));
            add_copy(arena, answer, "sent_at", node_field(sends->first, "sent_at"));
            add_copy(arena, answer, "ingress_expiry", node_field(sends->first, "ingress_expiry"));
        }
        add_copy(arena, answer, text, field);
    }
}

/* One call, signed for each of several expiries. Entries with one id are the sends of one intent.
 */
static bool read_rosetta_request(const Node *document, const Node *request, Arena *arena,
                                 Node *entries, Error *error) {
    const Node *pairs = node_item(request, 1);
    Bytes first = {0};
    if (!node_item(pairs, 0))
        return FAIL(error, "expected a request's type and its envelopes");
    FOR_CHILDREN (pair, pairs) {
        const Node *call = node_field(node_field(pair, "update"), "content");
        Hash id;
        if (!hash_request(call, arena, &id, error))
            return false;
        first = first.size ? first : id_text(&id, arena);
        if (!add_entry(call, first, id_text(&id, arena), arena, entries, error))
            return false;
        if (pair == pairs->first)
            add_fields_beside(document, arena, node_item(entries, entries->count - 1));
    }
    return true;
}

/* A list of requests, which later versions of Rosetta keep under a name. */
static bool read_rosetta(const Node *document, Arena *arena, Node *entries, Error *error) {
    const Node *hex = node_field(document, "signed_transaction");
    Bytes bytes;
    Node *root = NULL;
    if (!read_bytes(hex, arena, &bytes, error) || !cbor_parse(bytes, arena, &root, error))
        return false;
    const Node *requests = root->kind == NODE_MAP ? node_field(root, "requests") : root;
    if (!node_item(requests, 0))
        return FAIL(error, "expected a list of requests");
    FOR_CHILDREN (request, requests)
        if (!read_rosetta_request(document, request, arena, entries, error))
            return false;
    return true;
}

/* jq prints a text in quotes, unless it is given -r. */
static Bytes unquoted(Bytes text) {
    text = text_trim(text);
    if (!bytes_start_with(text, BYTES("\"")))
        return text;
    text = bytes_after(text, 1);
    text.size -= text.size && text.data[text.size - 1] == '"';
    return text;
}

bool is_signed_transactions(Bytes head) {
    const size_t least_digits = 200; /* more than any cell that could start a table */
    head = unquoted(head);
    head = bytes_start_with(head, BYTES("0x")) ? bytes_after(head, 2) : head;
    size_t digits = 0;
    while (digits < least_digits && digits < head.size && hex_digit(head.data[digits]) >= 0)
        digits++;
    return digits == least_digits;
}

/* `*line` lasts until the next read. */
static bool take_line(Input *input, Bytes *line, Error *error) {
    size_t size = 0;
    for (; size < LIMIT_TOKEN_BYTES; size++) {
        if (!input_fill(input, size + 1, error))
            return false;
        if (size == input->window.size || input->window.data[size] == '\n')
            return input_take(input, min_size(size + 1, input->window.size), line, error);
    }
    return FAIL(error, "it is longer than the limit of %d bytes", LIMIT_TOKEN_BYTES);
}

bool signed_transactions_read(Input *input, Arena *scratch, const NodeSink *sink, Error *error) {
    for (uint64_t number = 1;; number++) {
        Node message = EMPTY_NODE(NODE_MAP);
        Bytes line = {0};
        arena_clear(scratch);
        if (!take_line(input, &line, error))
            return FAIL_AT(error, "line %" PRIu64, number);
        if (!line.size)
            return true;
        node_add(scratch, &message, "signed_transaction", BYTES_NODE(NODE_TEXT, unquoted(line)));
        if (text_trim(line).size && !sink->take(sink->context, &message, NULL, number, error))
            return FAIL_AT(error, "line %" PRIu64, number);
    }
}

bool signed_message_read(const Node *document, Arena *arena, Node *entries, Error *error) {
    if (node_field(document, "signed_transaction"))
        return read_rosetta(document, arena, entries, error) ||
               FAIL_AT(error, "Rosetta's signed transaction");
    if (holds_envelope(document))
        return read_envelope(document, arena, entries, error) ||
               FAIL_AT(error, "the signed message's content");
    for (const Node *child = document->kind == NODE_MAP ? document->first : NULL; child;
         child = child->next)
        if (!signed_message_read(child, arena, entries, error))
            return false;
    return true;
}
