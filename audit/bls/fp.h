/* The base field of BLS12-381: integers modulo the 381-bit prime p.
 *
 * All code in this folder handles public data only. None of it runs in constant time, and none of
 * it is fit for secret keys. */
#pragma once

#include "decoders/base/base.h"

enum {
    FP_LIMBS = 6,
    FP_BYTES = 48,
    FP_BITS = 64 * FP_LIMBS
};

/* A plain 384-bit integer, lowest limb first: an exponent or a scalar. */
typedef struct {
    uint64_t limb[FP_LIMBS];
} Uint384;

/* Holds a * 2^384 mod p for the element a (Montgomery form), always below p. Zeroed, it is 0. */
typedef struct {
    uint64_t limb[FP_LIMBS];
} Fp;

/* The curve's parameter is x = -BLS_X. It gives r = x^4 - x^2 + 1 and p = (x - 1)^2 r / 3 + x. */
#define BLS_X UINT64_C(0xd201000000010000)

static inline bool uint384_bit(const Uint384 *number, int index) {
    return number->limb[index / 64] >> (index % 64) & 1;
}

/* p / divisor, rounded down. */
Uint384 fp_modulus_over(uint64_t divisor);

Fp fp_from_u64(uint64_t value);
/* For constants in the source: at most 96 hex digits, of a number below p. */
Fp fp_from_hex(const char *digits);
/* Big-endian. False if the number is not below p. */
MUST_USE bool fp_from_bytes(const uint8_t bytes[FP_BYTES], Fp *out);
/* A big-endian number of any length, modulo p. */
Fp fp_reduce(Bytes bytes);
Uint384 fp_to_integer(Fp a);

bool fp_equal(Fp a, Fp b);
bool fp_is_zero(Fp a);
bool fp_is_odd(Fp a);
/* Whether a > p - a, as integers. */
bool fp_is_larger_than_negation(Fp a);

Fp fp_add(Fp a, Fp b);
Fp fp_sub(Fp a, Fp b);
Fp fp_neg(Fp a);
Fp fp_mul(Fp a, Fp b);
Fp fp_square(Fp a);
/* 1 / a, and 0 for 0. */
Fp fp_invert(Fp a);
/* One of the square roots. If there is none: false, and a root of -a. */
MUST_USE bool fp_sqrt(Fp a, Fp *out);
