/* ICRC-3 Values: what a block is made of. */
#include "decoders/value/fields.h"

static bool check_depth(int depth, Error *error) {
    return depth < LIMIT_VALUE_DEPTH ||
           FAIL(error, "a block is nested deeper than the limit of %d levels", LIMIT_VALUE_DEPTH);
}

static bool check(const Node *node, int depth, Error *error) {
    if (!node || node->kind > NODE_MAP)
        return FAIL_EXPECTED(error, "a Blob, Text, Nat, Int, Array or Map", node);
    if (node->kind != NODE_ARRAY && node->kind != NODE_MAP)
        return true;
    if (!check_depth(depth, error))
        return false;
    FOR_CHILDREN (child, node)
        if (!check(child, depth + 1, error))
            return false;
    return true;
}

bool value_check(const Node *node, Error *error) {
    return check(node, 0, error);
}

/* Nat64 comes from the older get_blocks, and hashes as a Nat. */
static const struct {
    const char *tag;
    NodeKind kind;
} cases[] = {{"Nat", NODE_NAT},   {"Blob", NODE_BLOB}, {"Array", NODE_ARRAY}, {"Map", NODE_MAP},
             {"Text", NODE_TEXT}, {"Nat64", NODE_NAT}, {"Int", NODE_INT}};

/* Returns the payload, and sets the kind of Value that its tag names. NULL if it is no variant. */
static Node *open_variant(const Node *node, NodeKind *kind) {
    if (!node_is(node, NODE_VARIANT) && !node_is(node, NODE_MAP))
        return NULL;
    const Node *tag = node->count == 2 ? node_field(node, "tag") : NULL;
    if (node->count != 1 && !node_is(tag, NODE_TEXT))
        return NULL;
    Label label = tag ? (Label){.name = tag->bytes} : node->first->label;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        *kind = cases[i].kind;
        if (label_is(&label, cases[i].tag))
            return tag ? node_field(node, "value") : node->first;
    }
    return NULL;
}

bool is_map_variant(const Node *node) {
    NodeKind kind = NODE_NULL;
    return node_is(open_variant(node, &kind), NODE_ARRAY) && kind == NODE_MAP;
}

static bool read_int(const Node *payload, Arena *arena, Node *out, Error *error) {
    if (payload->kind == NODE_INT || payload->kind == NODE_NEGATIVE) {
        out->kind = payload->kind;
        out->nat = payload->nat;
        return true;
    }
    bool written = payload->kind == NODE_TEXT || payload->kind == NODE_NUMERAL;
    if (!written || !payload->bytes.size ||
        (payload->bytes.data[0] != '-' && payload->bytes.data[0] != '+'))
        return read_nat(payload, arena, &out->nat, error);
    if (!nat_parse(bytes_after(payload->bytes, 1), arena, &out->nat, error))
        return false;
    if (payload->bytes.data[0] == '-' && !nat_equal(out->nat, nat_of(0))) {
        out->kind = NODE_NEGATIVE;
        out->nat = nat_subtract(out->nat, nat_of(1), arena);
    }
    return true;
}

static bool convert(Node *node, int depth, Arena *arena, Error *error);

/* A tuple is [key, value] in JavaScript, and a record with the fields 0 and 1 elsewhere. */
static bool convert_entry(Node *entry, int depth, Arena *arena, Error *error) {
    if ((entry->kind != NODE_ARRAY && entry->kind != NODE_MAP) || entry->count != 2)
        return FAIL_EXPECTED(error, "a pair of key and value in a Map", entry);
    Node *key = entry->first;
    Node *value = key->next;
    if (entry->kind == NODE_MAP && key->label.id == 1) {
        value = key;
        key = value->next;
    }
    bool numbered = key->label.has_id && key->label.id == 0 && value->label.id == 1;
    if (key->kind != NODE_TEXT || (entry->kind == NODE_MAP && !numbered))
        return FAIL(error, "expected a pair of Text and a value in a Map");
    if (!convert(value, depth, arena, error))
        return depth > 2 ? false : FAIL_AT(error, "%.*s", QUOTED(key->bytes));
    value->label = (Label){.name = key->bytes};
    value->next = entry->next;
    *entry = *value;
    return true;
}

static bool convert_children(const Node *payload, int depth, Arena *arena, Node *out,
                             Error *error) {
    if (payload->kind != NODE_ARRAY)
        return FAIL_EXPECTED(error, "a list under Array or Map", payload);
    if (!check_depth(depth, error))
        return false;
    out->first = payload->first;
    out->count = payload->count;
    FOR_CHILDREN (child, payload)
        if (!(out->kind == NODE_MAP ? convert_entry(child, depth + 1, arena, error)
                                    : convert(child, depth + 1, arena, error)))
            return false;
    return true;
}

static bool convert(Node *node, int depth, Arena *arena, Error *error) {
    NodeKind kind = NODE_NULL;
    const Node *payload = open_variant(node, &kind);
    if (!payload)
        return FAIL_EXPECTED(error, "a variant Blob, Text, Nat, Int, Array or Map", node);
    node->kind = kind;
    switch (kind) {
    case NODE_NAT:
        return read_nat(payload, arena, &node->nat, error);
    case NODE_INT:
        return read_int(payload, arena, node, error);
    case NODE_BLOB:
        return read_bytes(payload, arena, &node->bytes, error);
    case NODE_TEXT:
        node->bytes = payload->bytes;
        return payload->kind == NODE_TEXT || FAIL_EXPECTED(error, "text under Text", payload);
    default:
        return convert_children(payload, depth, arena, node, error);
    }
}

bool value_from_variant(Node *node, Arena *arena, Error *error) {
    return convert(node, 0, arena, error);
}
