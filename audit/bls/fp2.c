#include "audit/bls/fp2.h"

Fp2 fp2_one(void) {
    return fp2_from_fp(fp_from_u64(1));
}

bool fp2_equal(Fp2 a, Fp2 b) {
    return fp_equal(a.real, b.real) && fp_equal(a.imaginary, b.imaginary);
}

bool fp2_is_zero(Fp2 a) {
    return fp_is_zero(a.real) && fp_is_zero(a.imaginary);
}

bool fp2_is_larger_than_negation(Fp2 a) {
    return fp_is_larger_than_negation(fp_is_zero(a.imaginary) ? a.real : a.imaginary);
}

Fp2 fp2_add(Fp2 a, Fp2 b) {
    return (Fp2){fp_add(a.real, b.real), fp_add(a.imaginary, b.imaginary)};
}

Fp2 fp2_sub(Fp2 a, Fp2 b) {
    return (Fp2){fp_sub(a.real, b.real), fp_sub(a.imaginary, b.imaginary)};
}

Fp2 fp2_neg(Fp2 a) {
    return (Fp2){fp_neg(a.real), fp_neg(a.imaginary)};
}

Fp2 fp2_double(Fp2 a) {
    return fp2_add(a, a);
}

Fp2 fp2_triple(Fp2 a) {
    return fp2_add(fp2_double(a), a);
}

/* Karatsuba: three products instead of four. */
Fp2 fp2_mul(Fp2 a, Fp2 b) {
    Fp reals = fp_mul(a.real, b.real);
    Fp imaginaries = fp_mul(a.imaginary, b.imaginary);
    Fp all = fp_mul(fp_add(a.real, a.imaginary), fp_add(b.real, b.imaginary));
    return (Fp2){fp_sub(reals, imaginaries), fp_sub(all, fp_add(reals, imaginaries))};
}

Fp2 fp2_square(Fp2 a) {
    Fp cross = fp_mul(a.real, a.imaginary);
    return (Fp2){fp_mul(fp_add(a.real, a.imaginary), fp_sub(a.real, a.imaginary)),
                 fp_add(cross, cross)};
}

Fp2 fp2_mul_xi(Fp2 a) {
    return (Fp2){fp_sub(a.real, a.imaginary), fp_add(a.real, a.imaginary)};
}

Fp2 fp2_conjugate(Fp2 a) {
    return (Fp2){a.real, fp_neg(a.imaginary)};
}

Fp2 fp2_invert(Fp2 a) {
    Fp norm = fp_add(fp_square(a.real), fp_square(a.imaginary));
    return fp2_mul(fp2_conjugate(a), fp2_from_fp(fp_invert(norm)));
}

Fp2 fp2_power(Fp2 base, Uint384 exponent) {
    Fp2 result = fp2_one();
    for (int bit = FP_BITS - 1; bit >= 0; bit--) {
        result = fp2_square(result);
        if (uint384_bit(&exponent, bit))
            result = fp2_mul(result, base);
    }
    return result;
}

/* For p = 3 mod 4. The candidate c = a^((p + 1) / 4) has c^2 = a * alpha, with
 * alpha = a^((p - 1) / 2). When a is a square, alpha^p = 1 / alpha, so (1 + alpha)^((p - 1) / 2)
 * squares to 1 / alpha and corrects c. That fails for alpha = -1, where i does the same. */
bool fp2_sqrt(Fp2 a, Fp2 *out) {
    Fp2 partial = fp2_power(a, fp_modulus_over(4));
    Fp2 candidate = fp2_mul(partial, a);
    Fp2 alpha_plus_one = fp2_add(fp2_mul(partial, candidate), fp2_one());
    Fp2 correction = fp2_is_zero(alpha_plus_one) ? (Fp2){.imaginary = fp_from_u64(1)}
                                                 : fp2_power(alpha_plus_one, fp_modulus_over(2));
    *out = fp2_mul(candidate, correction);
    return fp2_equal(fp2_square(*out), a);
}
