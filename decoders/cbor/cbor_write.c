#include "decoders/cbor/cbor.h"

#include <cbor.h>

#define WRITE_HEAD(out, encode, argument)                                                          \
    do {                                                                                           \
        uint8_t head[9];                                                                           \
        buffer_append(out, bytes_of(head, encode(argument, head, sizeof head)));                   \
    } while (0)

void cbor_write_unsigned(Buffer *out, uint64_t value) {
    WRITE_HEAD(out, cbor_encode_uint, value);
}

void cbor_write_bytes(Buffer *out, Bytes bytes) {
    WRITE_HEAD(out, cbor_encode_bytestring_start, bytes.size);
    buffer_append(out, bytes);
}

static void write_string(Buffer *out, Bytes text) {
    WRITE_HEAD(out, cbor_encode_string_start, text.size);
    buffer_append(out, text);
}

void cbor_write_text(Buffer *out, const char *text) {
    write_string(out, bytes_of_text(text));
}

void cbor_write_tag(Buffer *out, uint64_t tag) {
    WRITE_HEAD(out, cbor_encode_tag, tag);
}

void cbor_write_array_head(Buffer *out, size_t count) {
    WRITE_HEAD(out, cbor_encode_array_start, count);
}

void cbor_write_map_head(Buffer *out, size_t count) {
    WRITE_HEAD(out, cbor_encode_map_start, count);
}

static void write_integer(Buffer *out, Nat nat, bool negative) {
    if (!nat_is_small(nat)) {
        cbor_write_tag(out, negative ? CBOR_TAG_BIG_NEGATIVE : CBOR_TAG_BIG_NAT);
        cbor_write_bytes(out, nat.big);
    } else if (negative) {
        WRITE_HEAD(out, cbor_encode_negint, nat.small);
    } else {
        cbor_write_unsigned(out, nat.small);
    }
}

void cbor_write_value(Buffer *out, const Node *value) {
    switch (value->kind) {
    case NODE_INT:
        cbor_write_tag(out, CBOR_TAG_TYPED_OBJECT);
        cbor_write_array_head(out, 2);
        cbor_write_text(out, "Int");
        write_integer(out, value->nat, false);
        break;
    case NODE_NAT:
    case NODE_NEGATIVE:
        write_integer(out, value->nat, value->kind == NODE_NEGATIVE);
        break;
    case NODE_BLOB:
        cbor_write_bytes(out, value->bytes);
        break;
    case NODE_TEXT:
        write_string(out, value->bytes);
        break;
    case NODE_ARRAY:
        cbor_write_array_head(out, value->count);
        FOR_CHILDREN (item, value)
            cbor_write_value(out, item);
        break;
    case NODE_MAP:
        cbor_write_map_head(out, value->count);
        FOR_CHILDREN (entry, value) {
            write_string(out, entry->label.name);
            cbor_write_value(out, entry);
        }
        break;
    default: /* no part of a Value */
        break;
    }
}
