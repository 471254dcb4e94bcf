#include "audit/bls/fp.h"

#include "decoders/value/text.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef __uint128_t Wide;

/* p, from the formula beside BLS_X. RFC 9380 section 8.8.1 prints the same number. */
static const Fp modulus = {{0xb9feffffffffaaab, 0x1eabfffeb153ffff, 0x6730d2a0f6b0f624,
                            0x64774b84f38512bf, 0x4b1ba7b6434bacd7, 0x1a0111ea397fe69a}};
/* 2^768 mod p: multiplying by it enters Montgomery form. */
static const Fp montgomery_factor = {{0xf4df1f341c341746, 0x0a76e6a609d104f1, 0x8de5476c4c95b6d5,
                                      0x67eb88a9939d83c0, 0x9a793e85b519952d, 0x11988fe592cae3aa}};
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

/* Takes the exponent a hex digit at a time. */
static Fp power(Fp base, Uint384 exponent) {
    Fp powers[16] = {fp_from_u64(1)};
    for (size_t i = 1; i < COUNT_OF(powers); i++)
        powers[i] = fp_mul(powers[i - 1], base);
    Fp result = powers[0];
    for (int bit = FP_BITS - 4; bit >= 0; bit -= 4) {
        result = fp_square(fp_square(fp_square(fp_square(result))));
        result = fp_mul(result, powers[exponent.limb[bit / 64] >> bit % 64 & 15]);
    }
    return result;
}

/* a^(p - 2), by Fermat's little theorem. */
Fp fp_invert(Fp a) {
    Uint384 exponent = fp_modulus_over(1);
    exponent.limb[0] -= 2;
    return power(a, exponent);
}

/* p = 3 mod 4, so a square has the root a^((p + 1) / 4). */
bool fp_sqrt(Fp a, Fp *out) {
    *out = fp_mul(power(a, fp_modulus_over(4)), a);
    return fp_equal(fp_square(*out), a);
}

Fp fp_from_u64(uint64_t value) {
    return fp_mul((Fp){{value}}, montgomery_factor);
}

Fp fp_from_hex(const char *digits) {
    Fp plain = {0};
    size_t count = strlen(digits);
    for (size_t i = 0; i < count; i++)
        plain.limb[i / 16] |= (uint64_t)hex_digit(digits[count - 1 - i]) << (i % 16 * 4);
    return fp_mul(plain, montgomery_factor);
}

bool fp_from_bytes(const uint8_t bytes[FP_BYTES], Fp *out) {
    Fp plain = {0};
    for (int i = 0; i < FP_BYTES; i++)
        plain.limb[i / 8] |= (uint64_t)bytes[FP_BYTES - 1 - i] << (i % 8 * 8);
    if (!fp_equal(reduce_once(plain), plain))
        return false;
    *out = fp_mul(plain, montgomery_factor);
    return true;
}

Fp fp_reduce(Bytes bytes) {
    Fp radix = fp_from_u64(256);
    Fp result = {0};
    for (size_t i = 0; i < bytes.size; i++)
        result = fp_add(fp_mul(result, radix), fp_from_u64(bytes.data[i]));
    return result;
}

Uint384 fp_to_integer(Fp a) {
    Fp plain = fp_mul(a, (Fp){{1}});
    Uint384 integer;
    memcpy(integer.limb, plain.limb, sizeof integer.limb);
    return integer;
}

bool fp_equal(Fp a, Fp b) {
    return memcmp(a.limb, b.limb, sizeof a.limb) == 0;
}

bool fp_is_zero(Fp a) {
    return fp_equal(a, (Fp){0});
}

bool fp_is_odd(Fp a) {
    return fp_to_integer(a).limb[0] & 1;
}

bool fp_is_larger_than_negation(Fp a) {
    Uint384 half = fp_modulus_over(2);
    Uint384 integer = fp_to_integer(a);
    return subtract(half.limb, integer.limb, half.limb);
}
