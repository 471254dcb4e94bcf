/* Fp2 = Fp[i] / (i^2 + 1): complex numbers over Fp. */
#pragma once

#include "audit/bls/fp.h"

typedef struct {
    Fp real;
    Fp imaginary;
} Fp2;

static inline Fp2 fp2_from_fp(Fp a) {
    return (Fp2){.real = a};
}

Fp2 fp2_one(void);
bool fp2_equal(Fp2 a, Fp2 b);
bool fp2_is_zero(Fp2 a);
/* Ordered by the imaginary part first, as compressed points are. */
bool fp2_is_larger_than_negation(Fp2 a);

Fp2 fp2_add(Fp2 a, Fp2 b);
Fp2 fp2_sub(Fp2 a, Fp2 b);
Fp2 fp2_neg(Fp2 a);
Fp2 fp2_double(Fp2 a);
Fp2 fp2_triple(Fp2 a);
Fp2 fp2_mul(Fp2 a, Fp2 b);
Fp2 fp2_scale(Fp2 a, Fp factor);
Fp2 fp2_square(Fp2 a);
/* Times xi = 1 + i, the non-residue that defines both the twist and Fp12. */
Fp2 fp2_mul_xi(Fp2 a);
/* Also a^p. */
Fp2 fp2_conjugate(Fp2 a);
Fp2 fp2_invert(Fp2 a);
Fp2 fp2_power(Fp2 base, Uint384 exponent);
/* xi^((p - 1) / 6): what raising to the power p multiplies a sixth root of xi by. */
Fp2 fp2_frobenius_factor(void);
/* One of the square roots. False if there is none. */
MUST_USE bool fp2_sqrt(Fp2 a, Fp2 *out);
