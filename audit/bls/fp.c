#include "audit/bls/fp.h"

#include "decoders/value/text.h"

typedef __uint128_t Wide;

/* p, from the formula beside BLS_X. RFC 9380 section 8.8.1 prints the same number. */
static const Fp modulus = {{0xb9feffffffffaaab, 0x1eabfffeb153ffff, 0x6730d2a0f6b0f624,
                            0x64774b84f38512bf, 0x4b1ba7b6434bacd7, 0x1a0111ea397fe69a}};
/* 2^768 mod p: multiplying by it enters Montgomery form. */
static const Fp montgomery_factor = {{0xf4df1f341c341746, 0x0a76e6a609d104f1, 0x8de5476c4c95b6d5,
                                      0x67eb88a9939d83c0, 0x9a793e85b519952d, 0x11988fe592cae3aa}};
/* -1 / p mod 2^64. */
static const uint64_t negated_inverse = 0x89f3fffcfffcfffd;

/* out = a - b mod 2^384. Returns whether a < b. */
static bool subtract(const uint64_t *a, const uint64_t *b, uint64_t *out) {
    uint64_t borrow = 0;
    for (int i = 0; i < FP_LIMBS; i++) {
        Wide difference = (Wide)a[i] - b[i] - borrow;
        out[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 64) & 1;
    }
    return borrow;
}

/* a + b mod 2^384. */
static Fp add(Fp a, Fp b) {
    Wide carry = 0;
    for (int i = 0; i < FP_LIMBS; i++) {
        carry += (Wide)a.limb[i] + b.limb[i];
        a.limb[i] = (uint64_t)carry;
        carry >>= 64;
    }
    return a;
}

/* Takes a number below 2p to below p. */
static Fp reduce_once(Fp a) {
    Fp smaller;
    return subtract(a.limb, modulus.limb, smaller.limb) ? a : smaller;
}

Fp fp_add(Fp a, Fp b) {
    return reduce_once(add(a, b));
}

Fp fp_sub(Fp a, Fp b) {
    Fp difference;
    return subtract(a.limb, b.limb, difference.limb) ? add(difference, modulus) : difference;
}

Fp fp_neg(Fp a) {
    return fp_sub((Fp){0}, a);
}

/* Montgomery's product, a * b / 2^384. Each round adds a times one limb of b, then the multiple
 * of p that clears the lowest limb, and drops that limb. The sum stays below 2p < 2^382, so the
 * two carries fit in the top limb together. */
Fp fp_mul(Fp a, Fp b) {
    Fp sum = {0};
    for (int i = 0; i < FP_LIMBS; i++) {
        Wide product = (Wide)a.limb[0] * b.limb[i] + sum.limb[0];
        uint64_t multiple = (uint64_t)product * negated_inverse;
        Wide reduced = (Wide)multiple * modulus.limb[0] + (uint64_t)product;
        for (int j = 1; j < FP_LIMBS; j++) {
            product = (Wide)a.limb[j] * b.limb[i] + sum.limb[j] + (uint64_t)(product >> 64);
            reduced =
                (Wide)multiple * modulus.limb[j] + (uint64_t)product + (uint64_t)(reduced >> 64);
            sum.limb[j - 1] = (uint64_t)reduced;
        }
        sum.limb[FP_LIMBS - 1] = (uint64_t)(product >> 64) + (uint64_t)(reduced >> 64);
    }
    return reduce_once(sum);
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

static Fp power(Fp base, Uint384 exponent) {
    Fp result = fp_from_u64(1);
    for (int bit = FP_BITS - 1; bit >= 0; bit--) {
        result = fp_square(result);
        if (uint384_bit(&exponent, bit))
            result = fp_mul(result, base);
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
