#include "decoders/value/node.h"

Node *node_add(Arena *arena, Node *parent, const char *name, Node node) {
    Node *added = arena_alloc(arena, sizeof *added);
    *added = node;
    added->label = (Label){.name = name ? bytes_of_text(name) : (Bytes){0}};
    added->next = NULL;
    if (parent) {
        Node **link = &parent->first;
        while (*link)
            link = &(*link)->next;
        *link = added;
        parent->count++;
    }
    return added;
}

Node *node_item(const Node *array, size_t index) {
    if (!node_is(array, NODE_ARRAY))
        return NULL;
    Node *item = array->first;
    while (item && index--)
        item = item->next;
    return item;
}

bool node_check_unique_fields(const Node *map, Error *error) {
    Dict seen = {0};
    bool ok = true;
    for (const Node *field = map->first; ok && field; field = field->next) {
        const Label *label = &field->label;
        Bytes key = label->has_id ? bytes_of(&label->id, sizeof label->id) : label->name;
        if (dict_get(&seen, key) != DICT_MISSING)
            ok = FAIL(error, "the field \"%.*s\" is given twice; keep one", QUOTED(label->name));
        dict_put(&seen, key, 0);
    }
    row_set_clear(&seen);
    return ok;
}

const char *node_kind_name(const Node *node) {
    static const char *const names[] = {
        [NODE_NAT] = "a Nat",
        [NODE_INT] = "an Int",
        [NODE_NEGATIVE] = "a negative Int",
        [NODE_BLOB] = "a Blob",
        [NODE_TEXT] = "Text",
        [NODE_ARRAY] = "an Array",
        [NODE_MAP] = "a Map",
        [NODE_NULL] = "null",
        [NODE_BOOL] = "a boolean",
        [NODE_NUMERAL] = "a number",
        [NODE_PRINCIPAL] = "a principal",
        [NODE_OPTION] = "an opt",
        [NODE_VARIANT] = "a variant",
        [NODE_OPAQUE] = "a float or another unsupported value",
    };
    return node ? names[node->kind] : "missing";
}

void node_report_unexpected(const Node *node, const char *expected, Error *error) {
    error_set(error, ERROR_INPUT, "expected %s, found %s", expected,
              node ? node_kind_name(node) : "nothing");
}
