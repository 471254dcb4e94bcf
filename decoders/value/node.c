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

static Bytes key_of(const Node *field) {
    const Label *label = &field->label;
    return label->has_id ? bytes_of(&label->id, sizeof label->id) : label->name;
}

/* The first few fields, which is nearly always all, are compared without a table. */
const Node *node_repeated_field(const Node *map) {
    Bytes first[16];
    size_t count = 0;
    Dict rest = {0};
    FOR_CHILDREN (field, map) {
        Bytes key = key_of(field);
        bool is_repeat = dict_get(&rest, key) != DICT_MISSING;
        for (size_t i = 0; i < count; i++)
            is_repeat |= bytes_equal(first[i], key);
        if (is_repeat) {
            row_set_clear(&rest);
            return field;
        }
        if (count < COUNT_OF(first))
            first[count++] = key;
        else
            dict_put(&rest, key, 0);
    }
    row_set_clear(&rest);
    return NULL;
}

bool node_check_unique_fields(const Node *map, Error *error) {
    const Node *repeated = node_repeated_field(map);
    return !repeated ||
           FAIL(error, "the field \"%.*s\" is given twice; keep one", QUOTED(repeated->label.name));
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
