/* Fp12, where pairings take their values, as a tower:
 *
 *     Fp4  = Fp2[s] / (s^2 - xi)
 *     Fp12 = Fp4[w] / (w^3 - s) */
#pragma once

#include "audit/bls/fp2.h"

/* low + high s */
typedef struct {
    Fp2 low;
    Fp2 high;
} Fp4;

/* a + b w + c w^2 */
typedef struct {
    Fp4 a;
    Fp4 b;
    Fp4 c;
} Fp12;

/* The shape of a line's value: a + c w^2, with c in Fp2. */
typedef struct {
    Fp4 a;
    Fp2 c;
} SparseFp12;

Fp12 fp12_one(void);
bool fp12_equal(Fp12 x, Fp12 y);
Fp12 fp12_mul(Fp12 x, Fp12 y);
Fp12 fp12_mul_sparse(Fp12 x, SparseFp12 y);
Fp12 fp12_square(Fp12 x);
/* Only for an x whose order divides p^4 - p^2 + 1. */
Fp12 fp12_cyclotomic_square(Fp12 x);
/* x^p. */
Fp12 fp12_frobenius(Fp12 x);
/* x^(p^6), which takes w to -w. */
Fp12 fp12_conjugate(Fp12 x);
Fp12 fp12_invert(Fp12 x);
