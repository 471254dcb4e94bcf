#include "decoders/protobuf/protobuf.h"

enum {
    WIRE_VARINT = 0,
    WIRE_BYTES = 2,
    LONGEST_VARINT = 10
};

static inline bool take_varint(Bytes *bytes, uint64_t *out) {
    *out = 0;
    for (size_t i = 0; i < min_size(bytes->size, LONGEST_VARINT); i++) {
        uint8_t byte = bytes->data[i];
        *out |= (uint64_t)(byte & 0x7f) << 7 * i;
        if (byte < 0x80) {
            *bytes = bytes_after(*bytes, i + 1);
            return i + 1 < LONGEST_VARINT || byte <= 1;
        }
    }
    return false;
}

bool protobuf_split(Bytes bytes, ProtobufMessage *out) {
    out->present = out->are_numbers = 0;
    while (bytes.size) {
        uint64_t tag = 0;
        uint64_t value = 0;
        if (!take_varint(&bytes, &tag) || !take_varint(&bytes, &value) || tag >> 3 == 0 ||
            tag >> 3 >= PROTOBUF_FIELDS)
            return false;
        unsigned field = (unsigned)(tag >> 3);
        bool is_number = (tag & 7) == WIRE_VARINT;
        if (protobuf_has(out, field) ||
            (!is_number && ((tag & 7) != WIRE_BYTES || value > bytes.size)))
            return false;
        out->present |= 1U << field;
        out->are_numbers |= (unsigned)is_number << field;
        if (is_number)
            out->fields[field].number = value;
        else
            out->fields[field].bytes = bytes_of(bytes.data, value);
        bytes = bytes_after(bytes, is_number ? 0 : value);
    }
    return true;
}
