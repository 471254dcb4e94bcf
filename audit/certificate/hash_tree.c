#include "audit/certificate/hash_tree.h"

#include "decoders/cbor/cbor.h"

static const struct {
    const char *separator;
    size_t items; /* in its CBOR array, after the kind */
    bool has_bytes;
} shapes[] = {
    [TREE_EMPTY] = {"ic-hashtree-empty", 0, false},
    [TREE_FORK] = {"ic-hashtree-fork", 2, false},
    [TREE_LABELED] = {"ic-hashtree-labeled", 2, true},
    [TREE_LEAF] = {"ic-hashtree-leaf", 1, true},
    [TREE_PRUNED] = {NULL, 1, true},
};

/* One flattened list, as it is being built. */
typedef struct {
    const HashTree *first;
    HashTree *last;
    const HashTree *last_labeled;
    bool has_leaf;
} Level;

static HashTree *read_level(const Node *cbor, Arena *arena, Error *error);

static bool reconstruct(HashTree *tree, Error *error) {
    if (tree->kind == TREE_PRUNED)
        /* Labels are hashed without a length, so any other size would let bytes move between them.
         */
        return hash_from_bytes(tree->bytes, &tree->hash) ||
               FAIL(error, "a pruned branch has %zu bytes, not 32", tree->bytes.size);
    Bytes separator = bytes_of_text(shapes[tree->kind].separator);
    uint8_t length = (uint8_t)separator.size;
    Sha256 state = sha256_start();
    sha256_add(&state, bytes_of(&length, 1));
    sha256_add(&state, separator);
    sha256_add(&state, tree->bytes);
    if (tree->left)
        sha256_add(&state, hash_bytes(&tree->left->hash));
    if (tree->right)
        sha256_add(&state, hash_bytes(&tree->right->hash));
    tree->hash = sha256_finish(&state);
    return true;
}

static bool join_level(Level *level, HashTree *tree, Error *error) {
    if (tree->kind == TREE_EMPTY || tree->kind == TREE_FORK)
        return true;
    if (tree->kind == TREE_LABELED) {
        if (level->last_labeled && bytes_compare(level->last_labeled->bytes, tree->bytes) >= 0)
            return FAIL(error, "its labels do not strictly ascend");
        level->last_labeled = tree;
    }
    level->has_leaf |= tree->kind == TREE_LEAF;
    *(level->last ? &level->last->next : &level->first) = tree;
    level->last = tree;
    return true;
}

static bool read_head(const Node *cbor, HashTree *tree, Error *error) {
    const Node *kind = node_item(cbor, 0);
    if (!node_is(kind, NODE_NAT) || !nat_is_small(kind->nat) || kind->nat.small > TREE_PRUNED)
        return FAIL(error, "a node is not an array that starts with 0 to 4");
    tree->kind = (TreeKind)kind->nat.small;
    bool has_bytes = shapes[tree->kind].has_bytes;
    if (cbor->count != 1 + shapes[tree->kind].items ||
        (has_bytes && !node_is(kind->next, NODE_BLOB)))
        return FAIL(error, "a node of kind %d has the wrong items", tree->kind);
    if (has_bytes)
        tree->bytes = kind->next->bytes;
    return true;
}

static HashTree *read_node(const Node *cbor, Level *level, Arena *arena, Error *error) {
    HashTree *tree = arena_array(arena, 1, sizeof *tree);
    bool ok = read_head(cbor, tree, error);
    if (ok && tree->kind == TREE_FORK) {
        tree->left = read_node(node_item(cbor, 1), level, arena, error);
        tree->right = tree->left ? read_node(node_item(cbor, 2), level, arena, error) : NULL;
        ok = tree->right;
    } else if (ok && tree->kind == TREE_LABELED) {
        tree->left = read_level(node_item(cbor, 2), arena, error);
        ok = tree->left;
    }
    return ok && reconstruct(tree, error) && join_level(level, tree, error) ? tree : NULL;
}

static HashTree *read_level(const Node *cbor, Arena *arena, Error *error) {
    Level level = {0};
    HashTree *tree = read_node(cbor, &level, arena, error);
    if (!tree)
        return NULL;
    if (level.has_leaf && tree->kind != TREE_LEAF) {
        error_set(error, ERROR_INPUT, "a leaf stands in a fork");
        return NULL;
    }
    tree->first = level.first;
    return tree;
}

bool hash_tree_read(const Node *cbor, Arena *arena, const HashTree **out, Error *error) {
    *out = read_level(cbor, arena, error);
    return *out != NULL;
}

bool hash_tree_parse(Bytes cbor, Arena *arena, const HashTree **out, Error *error) {
    Node *root = NULL;
    return cbor_parse(cbor, arena, &root, error) && hash_tree_read(root, arena, out, error);
}

static Lookup find_label(const HashTree *tree, Bytes label, const HashTree **child) {
    bool pruned_in_gap = false; /* since the last label that sorts before this one */
    for (const HashTree *item = tree->first; item; item = item->next) {
        if (item->kind != TREE_LABELED) {
            pruned_in_gap |= item->kind == TREE_PRUNED;
            continue;
        }
        int order = bytes_compare(item->bytes, label);
        if (order == 0) {
            *child = item->left;
            return LOOKUP_FOUND;
        }
        if (order > 0)
            break;
        pruned_in_gap = false;
    }
    return pruned_in_gap ? LOOKUP_UNKNOWN : LOOKUP_ABSENT;
}

const HashTree *hash_tree_child(const HashTree *tree, Bytes label) {
    const HashTree *child = NULL;
    return tree && find_label(tree, label, &child) == LOOKUP_FOUND ? child : NULL;
}

Lookup hash_tree_lookup(const HashTree *tree, const Bytes *path, size_t length, Bytes *value) {
    for (size_t i = 0; i < length; i++) {
        Lookup step = find_label(tree, path[i], &tree);
        if (step != LOOKUP_FOUND)
            return step;
    }
    switch (tree->kind) {
    case TREE_LEAF:
        *value = tree->bytes;
        return LOOKUP_FOUND;
    case TREE_EMPTY:
        return LOOKUP_ABSENT;
    case TREE_PRUNED:
        return LOOKUP_UNKNOWN;
    default:
        return LOOKUP_ERROR;
    }
}

bool hash_tree_leaf(const HashTree *tree, const char *label, Bytes *value) {
    Bytes path = bytes_of_text(label);
    return tree && hash_tree_lookup(tree, &path, 1, value) == LOOKUP_FOUND;
}
