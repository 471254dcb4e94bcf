/* The pairing and the subgroup check by their textbook formulas, to check the fast ones by. */
#pragma once

#include "audit/bls/curve.h"

enum {
    POLYNOMIAL_TERMS = 6
};

/* Fp12 as Fp2[w] / (w^6 - xi): the coefficient of each power of w. */
typedef struct {
    Fp2 term[POLYNOMIAL_TERMS];
} Polynomial;

Polynomial plain_pairing_quotient(Point p1, Point q1, Point p2, Point q2);
/* For a point on either curve: whether r times it is the point at infinity. */
bool plain_is_in_subgroup(Point a);
