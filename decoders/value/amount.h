/* A signed running total of any size. It needs memory of its own only beyond 127 bits. */
#pragma once

#include "decoders/value/nat.h"

/* Zeroed, it is 0. */
typedef struct {
    uint64_t low;
    int64_t high;
    void *big; /* once set, it holds the value */
} Amount;

typedef struct {
    Nat magnitude;
    bool is_negative;
} SignedNat;

/* `sign` is 1 or -1. */
void amount_add(Amount *amount, Nat value, int sign);
bool amount_is_zero(const Amount *amount);
bool amount_is_negative(const Amount *amount);
/* For charts only. */
double amount_approximate(const Amount *amount);

SignedNat amount_value(const Amount *amount, Arena *arena);
/* Makes it 0 again, and frees its memory. */
void amount_clear(Amount *amount);

/* In base units, with a minus if it is negative. */
const char *signed_text(SignedNat value, Arena *arena);

static inline bool signed_is_zero(SignedNat value) {
    return nat_equal(value.magnitude, nat_of(0));
}

static inline bool signed_equal(SignedNat a, SignedNat b) {
    return nat_equal(a.magnitude, b.magnitude) &&
           (a.is_negative == b.is_negative || signed_is_zero(a));
}

static inline SignedNat signed_negated(SignedNat value) {
    return (SignedNat){value.magnitude, !value.is_negative && !signed_is_zero(value)};
}

/* `sign` is 1 or -1. */
static inline void amount_add_signed(Amount *sum, SignedNat value, int sign) {
    amount_add(sum, value.magnitude, value.is_negative ? -sign : sign);
}

SignedNat signed_sum(SignedNat a, SignedNat b, Arena *arena);
/* a - b. */
SignedNat signed_difference(SignedNat a, SignedNat b, Arena *arena);
