#include "decoders/value/builder.h"

#include "decoders/value/text.h"

void builder_init(Builder *builder, Arena *arena, const NodeSink *sink, Error *error) {
    builder->arena = arena;
    builder->sink = sink ? *sink : (NodeSink){0};
    builder->error = error;
    builder->label = (Label){0};
    builder->place = 0;
    builder->root = NULL;
    builder->most_bytes = LIMIT_RECORD_BYTES;
    builder->keeps_inner_arrays = false;
    builder->used = 0;
    builder->depth = 0;
    /* The bottom frame stands for the file, whose children are documents. */
    builder->frames[0] = (BuilderFrame){.streams = sink != NULL, .mark = arena->top};
}

static Node *start(Builder *builder, NodeKind kind, size_t payload_size) {
    builder->used += sizeof(Node) + builder->label.name.size + payload_size;
    if (builder->used > builder->most_bytes) {
        error_set(builder->error, ERROR_INPUT, "one record takes more than the limit of %zu MiB",
                  builder->most_bytes / MEBIBYTE);
        return NULL;
    }
    Node *node = arena_alloc(builder->arena, sizeof *node);

    *node = (Node){.kind = kind, .place = (uint32_t)builder->place, .label = builder->label};
    builder->label = (Label){0};
    return node;
}

static bool deliver(Builder *builder, Node *node, uint64_t place) {
    const BuilderFrame *parent = &builder->frames[builder->depth];
    const Node *holder = builder->depth && !parent->is_document ? parent[-1].node : NULL;
    bool ok = builder->sink.take(builder->sink.context, node, holder, place, builder->error);
    arena_rewind(builder->arena, parent->mark);
    builder->used = parent->used;
    return ok;
}

static bool finish(Builder *builder, Node *node, uint64_t place) {
    BuilderFrame *parent = &builder->frames[builder->depth];
    if (parent->streams)
        return deliver(builder, node, place);
    if (!builder->depth) {
        builder->root = node;
        builder->used = 0;
        return true;
    }
    *parent->tail = node;
    parent->tail = &node->next;
    parent->node->count++;
    return true;
}

bool builder_open(Builder *builder, NodeKind kind) {
    if (builder->depth == LIMIT_SYNTAX_DEPTH)
        return FAIL(builder->error, "nesting is deeper than the limit of %d levels",
                    LIMIT_SYNTAX_DEPTH);
    Node *node = start(builder, kind, 0);
    if (!node)
        return false;
    const BuilderFrame *parent = &builder->frames[builder->depth];
    bool streams = kind == NODE_ARRAY && !(builder->depth && builder->keeps_inner_arrays) &&
                   (parent->streams || (parent->is_document && builder->sink.streamed_field &&
                                        label_is(&node->label, builder->sink.streamed_field)));
    builder->frames[++builder->depth] = (BuilderFrame){
        .node = node,
        .tail = &node->first,
        .place = builder->place,
        .is_document = parent->streams,
        .streams = streams,
        .mark = builder->arena->top,
        .used = builder->used,
    };
    return true;
}

bool builder_close(Builder *builder) {
    const BuilderFrame *frame = &builder->frames[builder->depth--];
    return finish(builder, frame->node, frame->place);
}

bool builder_number(Builder *builder, NodeKind kind, Nat nat) {
    Node *node = start(builder, kind, nat.big.size);
    if (!node)
        return false;
    node->nat = nat;
    return finish(builder, node, builder->place);
}

static bool check_text(Bytes text, Error *error) {
    return utf8_is_valid(text) || FAIL(error, "text is not valid UTF-8");
}

bool builder_bytes(Builder *builder, NodeKind kind, Bytes bytes) {
    if (kind == NODE_TEXT && !check_text(bytes, builder->error))
        return false;
    Node *node = start(builder, kind, bytes.size);
    if (!node)
        return false;
    node->bytes = bytes;
    return finish(builder, node, builder->place);
}

bool builder_name(Builder *builder, Bytes name) {
    builder->label = (Label){.name = name};
    return check_text(name, builder->error);
}
