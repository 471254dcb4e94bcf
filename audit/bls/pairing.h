/* The optimal ate pairing e: G1 x G2 -> Fp12. */
#pragma once

#include "audit/bls/curve.h"

/* Whether e(p1, q1) = e(p2, q2), for points of G1 (p) and G2 (q). False if any is at infinity. */
bool pairings_are_equal(Point p1, Point q1, Point p2, Point q2);
