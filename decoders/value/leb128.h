/* LEB128: seven bits a byte, lowest first, the top bit set on every byte but the last.
 *
 * A negative number is handled as CBOR holds it, by the natural number n with value = -1 - n.
 * In two's complement that is n with every bit flipped. */
#pragma once

#include "decoders/value/nat.h"

enum {
    LEB128_MAX_BYTES = LIMIT_NUMBER_BYTES * 8 / 7 + 2
};

typedef enum {
    LEB128_UNSIGNED,
    LEB128_POSITIVE, /* signed, and not below zero */
    LEB128_NEGATIVE,
} Leb128Sign;

/* Writes the shortest encoding and returns its length: at most 10 bytes for a small number. */
size_t leb128_encode(Nat nat, Leb128Sign sign, uint8_t *out);
void leb128_append(Buffer *out, uint64_t value);

/* The length of the number that starts `bytes`, or 0 if it does not end there. */
size_t leb128_length(Bytes bytes);
/* The sign of a whole signed number. */
Leb128Sign leb128_sign(Bytes number);
/* Decodes a whole number, which may be padded. */
MUST_USE bool leb128_decode(Bytes number, Leb128Sign sign, Arena *arena, Nat *out, Error *error);
/* True if `bytes` is exactly one unsigned number below 2^64. */
MUST_USE bool leb128_to_u64(Bytes bytes, uint64_t *out);
