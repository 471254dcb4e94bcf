/* Fp12 = Fp2[w] / (w^6 - xi): polynomials in w, where pairings take their values. */
#pragma once

#include "audit/bls/fp2.h"

enum {
    FP12_TERMS = 6
};

typedef struct {
    Fp2 term[FP12_TERMS]; /* the coefficient of each power of w */
} Fp12;

Fp12 fp12_one(void);
bool fp12_equal(Fp12 a, Fp12 b);
/* Faster when `b` has zero terms. */
Fp12 fp12_mul(Fp12 a, Fp12 b);
Fp12 fp12_square(Fp12 a);
/* a^p. */
Fp12 fp12_frobenius(Fp12 a);
/* a^(p^6), which takes w to -w. */
Fp12 fp12_conjugate(Fp12 a);
Fp12 fp12_invert(Fp12 a);
