/* Natural numbers of any size. Those that fit 64 bits need no memory of their own. */
#pragma once

#include "decoders/base/base.h"

typedef struct {
    uint64_t small; /* the value, when `big` is empty; else 0 */
    Bytes big;      /* borrowed: over 8 big-endian bytes, the first not zero */
} Nat;

static inline Nat nat_of(uint64_t value) {
    return (Nat){.small = value};
}

static inline bool nat_is_small(Nat nat) {
    return nat.big.size == 0;
}

static inline bool nat_equal(Nat a, Nat b) {
    return a.small == b.small && bytes_equal(a.big, b.big);
}

/* Borrows `bytes`, which may have leading zeros. */
Nat nat_from_big_endian(Bytes bytes);
/* The shortest big-endian form, which is empty for 0. */
Bytes nat_big_endian(Nat nat, uint8_t scratch[8]);
Nat nat_copy(Arena *arena, Nat nat);
/* These need memory only for big numbers. */
Nat nat_add(Nat a, Nat b, Arena *arena);
/* `a` is at least `b`. */
Nat nat_subtract(Nat a, Nat b, Arena *arena);
/* The larger less the smaller. */
Nat nat_distance(Nat a, Nat b, Arena *arena);
Nat nat_multiply(Nat a, uint64_t times, Arena *arena);
/* Without the zeros that its decimal form ends in: 1500 gives 15. */
Nat nat_significand(Nat nat, Arena *arena);
int nat_compare(Nat a, Nat b);
/* To 15 digits, and never less for a larger number. */
double nat_approximate(Nat nat);

static inline uint64_t nat_hash(Nat nat) {
    return nat_is_small(nat) ? nat.small : quick_hash(nat.big);
}
MUST_USE bool nat_check_size(size_t bytes, Error *error);

/* Decimal digits, which single underscores may group as Candid tools print them. */
MUST_USE bool nat_parse(Bytes text, Arena *arena, Nat *out, Error *error);
/* Hex digits, grouped likewise. */
MUST_USE bool nat_parse_hex(Bytes text, Arena *arena, Nat *out, Error *error);
MUST_USE bool u64_parse(Bytes text, uint64_t *out, Error *error);

void nat_append_decimal(Buffer *out, Nat nat);
const char *nat_text(Nat nat, Arena *arena);
/* Base units as tokens, without trailing zeros: 150000000 with 8 decimals is 1.5. */
void nat_append_scaled(Buffer *out, Nat nat, unsigned decimals);
