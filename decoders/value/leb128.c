#include "decoders/value/leb128.h"

enum {
    MORE = 0x80,
    SIGN = 0x40,
    GROUP = 0x7f
};

static unsigned byte_from_end(Bytes big_endian, size_t index) {
    return index < big_endian.size ? big_endian.data[big_endian.size - 1 - index] : 0;
}

size_t leb128_encode(Nat nat, Leb128Sign sign, uint8_t *out) {
    uint8_t scratch[8];
    Bytes bytes = nat_big_endian(nat, scratch);
    size_t bits = bytes.size ? 8 * bytes.size + 24 - (size_t)__builtin_clz(bytes.data[0]) : 0;
    bits += sign != LEB128_UNSIGNED;
    size_t length = bits ? (bits + 6) / 7 : 1;
    unsigned flip = sign == LEB128_NEGATIVE ? GROUP : 0;
    for (size_t i = 0; i < length; i++) {
        size_t bit = 7 * i;
        unsigned pair = byte_from_end(bytes, bit / 8) | byte_from_end(bytes, bit / 8 + 1) << 8;
        out[i] = (uint8_t)(((pair >> bit % 8 & GROUP) ^ flip) | (i + 1 < length ? MORE : 0));
    }
    return length;
}

void leb128_append(Buffer *out, uint64_t value) {
    uint8_t bytes[10];
    buffer_append(out, bytes_of(bytes, leb128_encode(nat_of(value), LEB128_UNSIGNED, bytes)));
}

size_t leb128_length(Bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        if (!(bytes.data[i] & MORE))
            return i + 1;
    return 0;
}

Leb128Sign leb128_sign(Bytes number) {
    return number.data[number.size - 1] & SIGN ? LEB128_NEGATIVE : LEB128_POSITIVE;
}

static bool fits_u64(Bytes number, unsigned flip, uint64_t *out) {
    *out = 0;
    for (size_t i = number.size; i-- > 0;) {
        if (*out >> 57)
            return false;
        *out = *out << 7 | ((number.data[i] & GROUP) ^ flip);
    }
    return true;
}

bool leb128_decode(Bytes number, Leb128Sign sign, Arena *arena, Nat *out, Error *error) {
    unsigned flip = sign == LEB128_NEGATIVE ? GROUP : 0;
    *out = nat_of(0);
    if (fits_u64(number, flip, &out->small))
        return true;
    size_t size = number.size * 7 / 8 + 2;
    uint8_t *bytes = arena_array(arena, size, 1);
    for (size_t i = 0; i < number.size; i++) {
        size_t bit = 7 * i;
        unsigned pair = ((number.data[i] & GROUP) ^ flip) << bit % 8;
        bytes[size - 1 - bit / 8] |= (uint8_t)pair;
        bytes[size - 2 - bit / 8] |= (uint8_t)(pair >> 8);
    }
    *out = nat_from_big_endian(bytes_of(bytes, size));
    return nat_check_size(out->big.size, error);
}

bool leb128_to_u64(Bytes bytes, uint64_t *out) {
    return bytes.size && leb128_length(bytes) == bytes.size && fits_u64(bytes, 0, out);
}
