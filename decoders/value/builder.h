/* Builds Node trees for the decoders, and holds them all to the same limits of depth and size.
 *
 * With a sink it streams. A document goes to the sink when it is complete, and is then released.
 * So does each item of an array that is a document itself, or the streamed field of one; such an
 * item counts as a document in turn, and the array is left empty. Memory then follows one record,
 * however long the file is. */
#pragma once

#include "decoders/value/node.h"

typedef struct {
    /* `place` is the byte offset, or in text the line, at which the node starts. `holder` is the
     * unfinished map in whose streamed field it stands, or NULL. */
    bool (*take)(void *context, Node *node, const Node *holder, uint64_t place, Error *error);
    void *context;
    const char *streamed_field; /* or NULL */
    /* If set, it may be given a streamed `record { id; block }` with the block as CBOR. */
    bool (*take_block)(void *context, uint64_t id, Bytes cbor, Error *error);
} NodeSink;

typedef struct {
    Node *node;
    Node **tail;
    uint64_t place;
    bool is_document;
    bool streams;
    ArenaMark mark; /* where a streamed item is released to */
    size_t used;
} BuilderFrame;

typedef struct {
    Arena *arena;
    NodeSink sink;
    Error *error;
    Label label;             /* the decoder sets this before each child of a map or variant */
    uint64_t place;          /* and this before each node */
    Node *root;              /* the last document, when there is no sink */
    size_t most_bytes;       /* of one document; LIMIT_RECORD_BYTES at first */
    bool keeps_inner_arrays; /* an array within a streamed one then comes whole */
    size_t used;
    size_t depth;
    BuilderFrame frames[LIMIT_SYNTAX_DEPTH + 1];
} Builder;

/* `sink` may be NULL. Trees live in `arena`. */
void builder_init(Builder *builder, Arena *arena, const NodeSink *sink, Error *error);
MUST_USE bool builder_open(Builder *builder, NodeKind kind);
MUST_USE bool builder_close(Builder *builder);
MUST_USE bool builder_number(Builder *builder, NodeKind kind, Nat nat);
/* Checks that text is UTF-8. The bytes must last as long as the tree. */
MUST_USE bool builder_bytes(Builder *builder, NodeKind kind, Bytes bytes);
MUST_USE bool builder_name(Builder *builder, Bytes name);

static inline MUST_USE bool builder_empty(Builder *builder, NodeKind kind) {
    return builder_number(builder, kind, nat_of(0));
}

static inline void builder_id(Builder *builder, uint32_t id) {
    builder->label = (Label){.id = id, .has_id = true};
}
