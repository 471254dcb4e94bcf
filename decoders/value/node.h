/* The tree that every decoder builds. An ICRC-3 Value is a tree of the first seven kinds. */
#pragma once

#include "decoders/value/nat.h"

typedef enum {
    NODE_NAT,      /* nat */
    NODE_INT,      /* nat: an Int that is not negative, which hashes unlike a Nat */
    NODE_NEGATIVE, /* nat: the Int -1 - nat */
    NODE_BLOB,     /* bytes */
    NODE_TEXT,     /* bytes: valid UTF-8 */
    NODE_ARRAY,    /* children */
    NODE_MAP,      /* labelled children, in order, repeats kept; also a record or an object */

    NODE_NULL,      /* also an empty Candid opt */
    NODE_BOOL,      /* nat: 0 or 1 */
    NODE_NUMERAL,   /* bytes: a number as it was written, its type unknown */
    NODE_PRINCIPAL, /* bytes */
    NODE_OPTION,    /* one child */
    NODE_VARIANT,   /* one labelled child */
    NODE_OPAQUE,    /* something that nothing here reads, such as a float */
} NodeKind;

/* A name, or the number by which Candid knows one. */
typedef struct {
    Bytes name;
    uint32_t id;
    bool has_id;
} Label;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    uint32_t place; /* in text, the line on which it starts; 0 if no Builder made it */
    Label label;
    Node *next;
    union {
        Nat nat;
        Bytes bytes;
        struct {
            Node *first;
            size_t count;
        };
    };
};

#define FOR_CHILDREN(child, parent)                                                                \
    for (Node * (child) = (parent)->first; (child); (child) = (child)->next)

static inline uint32_t candid_field_id(Bytes name) {
    uint32_t id = 0;
    for (size_t i = 0; i < name.size; i++)
        id = id * 223 + name.data[i];
    return id;
}

static inline bool label_is(const Label *label, const char *name) {
    return label->has_id ? label->id == candid_field_id(bytes_of_text(name))
                         : bytes_are(label->name, name);
}

static inline bool node_is(const Node *node, NodeKind kind) {
    return node && node->kind == kind;
}

/* The first field of that name. NULL if there is none, or if `map` is NULL or no map. */
static inline __attribute__((always_inline)) Node *node_field(const Node *map, const char *name) {
    if (!node_is(map, NODE_MAP))
        return NULL;
    /* Inlined, so that the length of a literal name is a constant. */
    size_t size = strlen(name);
    FOR_CHILDREN (field, map)
        if (field->label.has_id ? label_is(&field->label, name)
                                : field->label.name.size == size &&
                                      (!size || memcmp(field->label.name.data, name, size) == 0))
            return field;
    return NULL;
}

/* For a tree that no decoder builds. Adds a copy of `node` as the last child of `parent`, or with
 * NULL as a root. `name` is NULL for an item of an array. */
RETURNS_NONNULL Node *node_add(Arena *arena, Node *parent, const char *name, Node node);

#define BYTES_NODE(node_kind, content) ((Node){.kind = (node_kind), .bytes = (content)})
#define EMPTY_NODE(node_kind) ((Node){.kind = (node_kind)})

/* The child at `index`. NULL if there is none, or if `array` is NULL or no array. */
Node *node_item(const Node *array, size_t index);
/* The first field whose name an earlier one has, or NULL. */
const Node *node_repeated_field(const Node *map);
/* Refuses a map that has one name twice. */
MUST_USE bool node_check_unique_fields(const Node *map, Error *error);
/* "a Blob", "an Array": for messages. */
const char *node_kind_name(const Node *node);
/* Fails with what was expected and what `node`, which may be NULL, is instead. */
void node_report_unexpected(const Node *node, const char *expected, Error *error);
#define FAIL_EXPECTED(error, expected, node)                                                       \
    (node_report_unexpected(node, expected, error), failure())

/* Checks that a tree read from CBOR holds only Values, within LIMIT_VALUE_DEPTH. */
MUST_USE bool value_check(const Node *node, Error *error);

/* Candid and JSON write a Value as variants: {"Nat": "1"}, or {"tag": "Nat", "value": "1"}.
 * This rewrites such a tree, in place, as the Value itself. */
MUST_USE bool value_from_variant(Node *node, Arena *arena, Error *error);
/* Whether the node has the outer shape of such a variant, with the tag Map. */
bool is_map_variant(const Node *node);
