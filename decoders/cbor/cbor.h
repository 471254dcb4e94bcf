/* CBOR (RFC 8949) to Nodes. Map keys must be text. Tags 2 and 3 are big numbers, tag 27 over
 * ["Int", n] is an Int, and tag 55799 is skipped; any other tag is refused. */
#pragma once

#include "decoders/io/input.h"
#include "decoders/value/builder.h"

enum {
    CBOR_TAG_BIG_NAT = 2,
    CBOR_TAG_BIG_NEGATIVE = 3,
    CBOR_TAG_TYPED_OBJECT = 27,
    CBOR_TAG_SELF_DESCRIBED = 55799,
};

/* Reads one item. */
MUST_USE bool cbor_read_item(Input *input, Builder *builder);
/* Reads items to the end of the input (RFC 8742). Before each, `skim`, given the sink's context,
 * may consume whole items. An error names its byte offset. */
typedef bool (*CborSkimmer)(void *context, Input *input, Error *error);
MUST_USE bool cbor_skim_sequence(Input *input, Builder *builder, CborSkimmer skim);
/* Decodes exactly one item. The tree borrows from `bytes` and `arena`. */
MUST_USE bool cbor_parse(Bytes bytes, Arena *arena, Node **out, Error *error);

/* CBOR in its shortest form. */
void cbor_write_unsigned(Buffer *out, uint64_t value);
void cbor_write_bytes(Buffer *out, Bytes bytes);
void cbor_write_text(Buffer *out, const char *text);
void cbor_write_tag(Buffer *out, uint64_t tag);
void cbor_write_array_head(Buffer *out, size_t count);
void cbor_write_map_head(Buffer *out, size_t count);
/* An ICRC-3 Value, in the form that cbor.h describes. */
void cbor_write_value(Buffer *out, const Node *value);
