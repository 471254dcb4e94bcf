/* Sums and products in the base field, limb by limb. Nothing here takes a pointer from outside. */
#include "audit/bls/fp.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef __uint128_t Wide;

/* p, from the formula beside BLS_X. RFC 9380 section 8.8.1 prints the same number. */
static const Fp modulus = {{0xb9feffffffffaaab, 0x1eabfffeb153ffff, 0x6730d2a0f6b0f624,
                            0x64774b84f38512bf, 0x4b1ba7b6434bacd7, 0x1a0111ea397fe69a}};
/* -1 / p mod 2^64. */
static const uint64_t negated_inverse = 0x89f3fffcfffcfffd;

/* Compilers make one instruction of these only when they are written as intrinsics. */
#ifdef __x86_64__
static inline uint8_t add_limbs(uint64_t a, uint64_t b, uint8_t carry, uint64_t *out) {
    unsigned long long sum = 0;
    carry = _addcarry_u64(carry, a, b, &sum);
    *out = sum;
    return carry;
}

static inline uint8_t subtract_limbs(uint64_t a, uint64_t b, uint8_t borrow, uint64_t *out) {
    unsigned long long difference = 0;
    borrow = _subborrow_u64(borrow, a, b, &difference);
    *out = difference;
    return borrow;
}
#else
static inline uint8_t add_limbs(uint64_t a, uint64_t b, uint8_t carry, uint64_t *out) {
    Wide sum = (Wide)a + b + carry;
    *out = (uint64_t)sum;
    return (uint8_t)(sum >> 64);
}

static inline uint8_t subtract_limbs(uint64_t a, uint64_t b, uint8_t borrow, uint64_t *out) {
    Wide difference = (Wide)a - b - borrow;
    *out = (uint64_t)difference;
    return (difference >> 64) & 1;
}
#endif

/* out = a - b mod 2^384. Returns whether a < b. */
static inline bool subtract(const uint64_t *a, const uint64_t *b, uint64_t *out) {
    uint8_t borrow = 0;
#pragma GCC unroll 6
    for (int i = 0; i < FP_LIMBS; i++)
        borrow = subtract_limbs(a[i], b[i], borrow, &out[i]);
    return borrow;
}

/* a + b mod 2^384. */
static inline Fp add(Fp a, Fp b) {
    uint8_t carry = 0;
#pragma GCC unroll 6
    for (int i = 0; i < FP_LIMBS; i++)
        carry = add_limbs(a.limb[i], b.limb[i], carry, &a.limb[i]);
    return a;
}

/* a - b, plus p if that is negative. A branch here would be mispredicted half of the time. */
static inline Fp subtract_and_mend(Fp a, Fp b) {
    uint64_t mask = -(uint64_t)subtract(a.limb, b.limb, a.limb);
#pragma GCC unroll 6
    for (int i = 0; i < FP_LIMBS; i++)
        b.limb[i] = modulus.limb[i] & mask;
    return add(a, b);
}

/* Takes a number below 2p to below p. */
static inline Fp reduce_once(Fp a) {
    return subtract_and_mend(a, modulus);
}

Fp fp_add(Fp a, Fp b) {
    return reduce_once(add(a, b));
}

Fp fp_sub(Fp a, Fp b) {
    return subtract_and_mend(a, b);
}

Fp fp_neg(Fp a) {
    return fp_sub((Fp){0}, a);
}

/* A column of a long multiplication. */
typedef struct {
    Wide low;
    uint64_t high;
} Column;

static inline void accumulate(Column *column, uint64_t a, uint64_t b) {
    column->high += __builtin_add_overflow(column->low, (Wide)a * b, &column->low);
}

/* Montgomery's product, a * b / 2^384, column by column. The multiple of p that is added clears the
 * lower six columns, and the upper six are below 2p. */
Fp fp_mul(Fp a, Fp b) {
    Fp multiple;
    Fp result;
    Column sum = {0};
#pragma GCC unroll 12
    for (int k = 0; k < 2 * FP_LIMBS; k++) {
#pragma GCC unroll 6
        for (int i = 0; i < FP_LIMBS; i++) {
            if (i > k || k - i >= FP_LIMBS)
                continue;
            accumulate(&sum, a.limb[i], b.limb[k - i]);
            if (i == k)
                multiple.limb[i] = (uint64_t)sum.low * negated_inverse;
            accumulate(&sum, multiple.limb[i], modulus.limb[k - i]);
        }
        result.limb[k % FP_LIMBS] = (uint64_t)sum.low;
        sum = (Column){sum.low >> 64 | (Wide)sum.high << 64, 0};
    }
    return reduce_once(result);
}

Fp fp_square(Fp a) {
    return fp_mul(a, a);
}

Uint384 fp_modulus_over(uint64_t divisor) {
    Uint384 quotient;
    Wide rest = 0;
    for (int i = FP_LIMBS - 1; i >= 0; i--) {
        rest = rest << 64 | modulus.limb[i];
        quotient.limb[i] = (uint64_t)(rest / divisor);
        rest %= divisor;
    }
    return quotient;
}
