/* Hash trees, from the "Certification" part of the interface specification. */
#pragma once

#include "decoders/value/node.h"
#include "decoders/value/sha256.h"

typedef enum {
    TREE_EMPTY,
    TREE_FORK,
    TREE_LABELED,
    TREE_LEAF,
    TREE_PRUNED,
} TreeKind;

typedef struct HashTree HashTree;
struct HashTree {
    TreeKind kind;
    Bytes bytes;          /* the label, the value or the pruned hash */
    const HashTree *left; /* also what a label leads to */
    const HashTree *right;
    Hash hash;
    /* flatten_forks, as a list: `first` is set on the root and under each label. */
    const HashTree *first;
    const HashTree *next;
};

typedef enum {
    LOOKUP_FOUND,
    LOOKUP_ABSENT,
    LOOKUP_UNKNOWN, /* a pruned branch may hide it */
    LOOKUP_ERROR,   /* the path ends above the leaves */
} Lookup;

/* Refuses a tree that is not well-formed. The result borrows from `cbor` and `arena`. */
MUST_USE bool hash_tree_read(const Node *cbor, Arena *arena, const HashTree **out, Error *error);
MUST_USE bool hash_tree_parse(Bytes cbor, Arena *arena, const HashTree **out, Error *error);

/* What `label` leads to, or NULL if that is not visible or `tree` is NULL. */
const HashTree *hash_tree_child(const HashTree *tree, Bytes label);
Lookup hash_tree_lookup(const HashTree *tree, const Bytes *path, size_t length, Bytes *value);
/* Whether `label` leads to a leaf of `tree`, which may be NULL. */
bool hash_tree_leaf(const HashTree *tree, const char *label, Bytes *value);
