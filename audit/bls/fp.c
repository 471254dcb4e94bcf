#include "audit/bls/fp.h"

#include "decoders/value/text.h"

/* 2^768 mod p: multiplying by it enters Montgomery form. */
static const Fp montgomery_factor = {{0xf4df1f341c341746, 0x0a76e6a609d104f1, 0x8de5476c4c95b6d5,
                                      0x67eb88a9939d83c0, 0x9a793e85b519952d, 0x11988fe592cae3aa}};

static bool is_below(const uint64_t a[FP_LIMBS], const uint64_t b[FP_LIMBS]) {
    int i = FP_LIMBS - 1;
    while (i && a[i] == b[i])
        i--;
    return a[i] < b[i];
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
    if (!is_below(plain.limb, fp_modulus_over(1).limb))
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
    return is_below(fp_modulus_over(2).limb, fp_to_integer(a).limb);
}
