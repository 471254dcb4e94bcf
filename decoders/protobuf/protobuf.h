/* Protocol Buffers' wire format, as far as a message of numbers and nested bytes needs it. Nothing
 * is allocated or copied, and an empty field stays apart from an absent one. */
#pragma once

#include "decoders/base/base.h"

enum {
    PROTOBUF_FIELDS = 8
};

/* The fields of one message, by their numbers from 1 to 7. It borrows from the bytes. */
typedef struct {
    unsigned present; /* a bit for each number */
    unsigned are_numbers;
    union {
        uint64_t number;
        Bytes bytes;
    } fields[PROTOBUF_FIELDS];
} ProtobufMessage;

/* False if the bytes are malformed, or have any other field, or one field twice. What came before
 * that is still given. */
MUST_USE bool protobuf_split(Bytes bytes, ProtobufMessage *out);

static inline bool protobuf_has(const ProtobufMessage *message, unsigned field) {
    return message->present >> field & 1;
}

/* Both give the default, empty or 0, for an absent field, and are false for one of the other type.
 */
static inline MUST_USE bool protobuf_bytes(const ProtobufMessage *message, unsigned field,
                                           Bytes *out) {
    bool is_number = message->are_numbers >> field & 1;
    *out = protobuf_has(message, field) && !is_number ? message->fields[field].bytes : (Bytes){0};
    return !is_number;
}

static inline MUST_USE bool protobuf_number(const ProtobufMessage *message, unsigned field,
                                            uint64_t *out) {
    bool is_number = message->are_numbers >> field & 1;
    *out = is_number ? message->fields[field].number : 0;
    return is_number || !protobuf_has(message, field);
}
