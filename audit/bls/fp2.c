#include "audit/bls/fp2.h"

#include <pthread.h>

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

/* The points of G1 are real, and take a short cut. */
static bool is_real(Fp2 a) {
    return !a.imaginary.limb[0] && fp_is_zero(a.imaginary);
}

/* Karatsuba: three products instead of four. */
Fp2 fp2_mul(Fp2 a, Fp2 b) {
    if (is_real(a) && is_real(b))
        return fp2_from_fp(fp_mul(a.real, b.real));
    Fp reals = fp_mul(a.real, b.real);
    Fp imaginaries = fp_mul(a.imaginary, b.imaginary);
    Fp all = fp_mul(fp_add(a.real, a.imaginary), fp_add(b.real, b.imaginary));
    return (Fp2){fp_sub(reals, imaginaries), fp_sub(all, fp_add(reals, imaginaries))};
}

Fp2 fp2_scale(Fp2 a, Fp factor) {
    return (Fp2){fp_mul(a.real, factor), fp_mul(a.imaginary, factor)};
}

Fp2 fp2_square(Fp2 a) {
    if (is_real(a))
        return fp2_from_fp(fp_square(a.real));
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
    return fp2_scale(fp2_conjugate(a), fp_invert(norm));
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

/* It is computed, so that there is no constant to trust. */
static Fp2 frobenius_factor;

static void compute_frobenius_factor(void) {
    frobenius_factor = fp2_power(fp2_mul_xi(fp2_one()), fp_modulus_over(6));
}

Fp2 fp2_frobenius_factor(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compute_frobenius_factor);
    return frobenius_factor;
}

/* As for complex numbers: (a + |a|)^2 = a * 2 (Re a + |a|), and -1 is no square in Fp, so that real
 * factor has a real or an imaginary root to divide by. */
bool fp2_sqrt(Fp2 a, Fp2 *out) {
    Fp length = a.real;
    if (!fp_is_zero(a.imaginary) &&
        !fp_sqrt(fp_add(fp_square(a.real), fp_square(a.imaginary)), &length))
        return false;
    Fp2 sum = fp2_add(a, fp2_from_fp(length));
    Fp root;
    bool has_real_root = fp_sqrt(fp_add(sum.real, sum.real), &root);
    *out = fp2_mul(sum, fp2_invert(has_real_root ? fp2_from_fp(root) : (Fp2){.imaginary = root}));
    return fp2_equal(fp2_square(*out), a);
}
