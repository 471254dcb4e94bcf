#include "decoders/value/fields.h"

#include "decoders/value/text.h"
#include "decoders/value/timestamp.h"

static bool is_written_out(const Node *node) {
    return node_is(node, NODE_TEXT) || node_is(node, NODE_NUMERAL);
}

Node *optional_value(Node *node) {
    if (node_is(node, NODE_OPTION) || (node_is(node, NODE_ARRAY) && node->count <= 1))
        return node->first;
    return node_is(node, NODE_NULL) ? NULL : node;
}

Node *optional_bytes(Node *node) {
    bool is_byte_array =
        node_is(node, NODE_ARRAY) && (!node->first || node->first->kind == NODE_NUMERAL);
    return is_byte_array ? node : optional_value(node);
}

bool read_nat(const Node *node, Arena *arena, Nat *out, Error *error) {
    if (is_written_out(node))
        return nat_parse(node->bytes, arena, out, error);
    if (!node_is(node, NODE_NAT))
        return FAIL_EXPECTED(error, "a natural number", node);
    *out = node->nat;
    return true;
}

bool read_u64(const Node *node, uint64_t *out, Error *error) {
    if (is_written_out(node))
        return u64_parse(node->bytes, out, error);
    if (!node_is(node, NODE_NAT))
        return FAIL_EXPECTED(error, "a natural number", node);
    *out = node->nat.small;
    return nat_is_small(node->nat) || FAIL(error, "the number is over the limit of 64 bits");
}

bool read_block_id(const Node *node, uint64_t *out, Error *error) {
    return read_u64(node, out, error) &&
           (*out <= LIMIT_BLOCK_ID ||
            FAIL(error, "%" PRIu64 " is over the limit of 2^63 - 1 for a block id", *out));
}

bool read_time(const Node *node, uint64_t *out, Error *error) {
    return (is_written_out(node) ? time_parse(node->bytes, out, error)
                                 : read_u64(node, out, error)) &&
           time_check_unit(*out, error);
}

/* An array of numbers, or a Uint8Array as JSON.stringify writes it: {"0": 217, "1": 217}. */
static bool read_byte_list(const Node *list, Arena *arena, Bytes *out, Error *error) {
    uint8_t *bytes = arena_alloc(arena, list->count);
    size_t size = 0;
    FOR_CHILDREN (item, list) {
        uint64_t number = 0;
        if (list->kind == NODE_MAP &&
            (!u64_parse(item->label.name, &number, error) || number != size))
            return FAIL(error, "expected bytes, found an object whose keys do not count up from 0");
        if (item->kind == NODE_TEXT || !read_u64(item, &number, error) || number > UINT8_MAX)
            return FAIL(error, "item %zu is not a byte from 0 to 255", size);
        bytes[size++] = (uint8_t)number;
    }
    *out = bytes_of(bytes, size);
    return true;
}

bool read_bytes(const Node *node, Arena *arena, Bytes *out, Error *error) {
    const Node *node_buffer = node_field(node, "data"); /* {"type": "Buffer", "data": [...]} */
    if (node_is(node_buffer, NODE_ARRAY) && node_field(node, "type"))
        node = node_buffer;
    if (node_is(node, NODE_TEXT))
        return hex_decode(node->bytes, arena, out, error);
    if (node_is(node, NODE_ARRAY) || node_is(node, NODE_MAP))
        return read_byte_list(node, arena, out, error);
    if (!node_is(node, NODE_BLOB))
        return FAIL_EXPECTED(error, "bytes, as hex or an array of numbers", node);
    *out = node->bytes;
    return true;
}

bool read_name(const Node *node, Arena *arena, const char **out, Error *error) {
    if (!is_written_out(node))
        return FAIL_EXPECTED(error, "text", node);
    if (text_contains(node->bytes, '\0'))
        return FAIL(error, "the text holds a NUL character; remove it");
    *out = arena_text(arena, node->bytes);
    return true;
}

bool read_hex_hash(const Node *node, Hash *out, Error *error) {
    return (node_is(node, NODE_TEXT) && hash_parse(node->bytes, out)) ||
           FAIL(error, "expected a hash of 64 hex digits");
}

bool read_principal(const Node *node, Principal *out, Error *error) {
    const Node *wrapped = node_field(node, "__principal__"); /* the JavaScript SDK's toJSON */
    if (wrapped)
        node = wrapped;
    if (node_is(node, NODE_TEXT))
        return principal_parse(node->bytes, out, error);
    return (node_is(node, NODE_PRINCIPAL) && principal_from_bytes(node->bytes, out)) ||
           FAIL_EXPECTED(error, "a principal", node);
}

bool read_subaccount(Node *node, Arena *arena, Account *account, Error *error) {
    const Node *given = optional_value(node);
    Bytes bytes;
    return !given || (read_bytes(given, arena, &bytes, error) &&
                      (account_set_subaccount(account, bytes) ||
                       FAIL(error, "expected 32 bytes (64 hex digits), found %zu", bytes.size)));
}

bool read_account(const Node *node, Arena *arena, Account *out, Error *error) {
    static const char *const names[] = {"owner", "subaccount", NULL};
    *out = (Account){0};
    if (node_is(node, NODE_TEXT))
        return account_parse(node->bytes, out, error);
    if (!node_is(node, NODE_MAP))
        return FAIL_EXPECTED(error, "an account", node);
    return check_field_names(node, names, error) &&
           (read_principal(node_field(node, "owner"), &out->owner, error) ||
            FAIL_AT(error, "owner")) &&
           (read_subaccount(node_field(node, "subaccount"), arena, out, error) ||
            FAIL_AT(error, "subaccount"));
}

bool check_format(const Node *node, int known, const char *what, Error *error) {
    uint64_t format = 0;
    if (!read_u64(node, &format, error))
        return FAIL_AT(error, "format");
    return (format >= 1 && format <= (uint64_t)known) ||
           FAIL(error,
                "the %s has format %" PRIu64
                ", and this version reads up to format %d; use a newer icrc3-audit",
                what, format, known);
}

bool is_one_of(Bytes name, const char *const *known) {
    while (*known && !bytes_are(name, *known))
        known++;
    return *known != NULL;
}

bool check_field_names(const Node *map, const char *const *known, Error *error) {
    FOR_CHILDREN (field, map) {
        if (!field->label.name.data || is_one_of(field->label.name, known))
            continue;
        Buffer names = {0};
        for (const char *const *name = known; *name; name++)
            buffer_printf(&names, "%s%s", name == known ? "" : ", ", *name);
        return FAIL(error, "unknown field \"%.*s\"; expected one of %s", QUOTED(field->label.name),
                    arena_adopt(lasting(), &names));
    }
    return node_check_unique_fields(map, error);
}
