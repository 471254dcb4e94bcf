/* The optimal ate pairing e: G1 x G2 -> Fp12. */
#pragma once

#include "audit/bls/curve.h"
#include "audit/bls/fp12.h"

/* (e(p1, q1) / e(p2, q2))^3, for points of G1 (p) and G2 (q) that are not at infinity. */
Fp12 pairing_quotient(Point p1, Point q1, Point p2, Point q2);
/* Whether e(p1, q1) = e(p2, q2). False if any point is at infinity. */
bool pairings_are_equal(Point p1, Point q1, Point p2, Point q2);
