/* The two groups of BLS12-381, both of prime order r:
 *
 *     G1 on y^2 = x^3 + 4 over Fp          signatures
 *     G2 on y^2 = x^3 + 4 xi over Fp2      keys
 *
 * The group law does not involve the constant term, and Fp lies within Fp2, so one implementation
 * serves both. */
#pragma once

#include "audit/bls/fp2.h"

enum {
    G1_BYTES = FP_BYTES,
    G2_BYTES = 2 * FP_BYTES
};

/* Jacobian coordinates of (x / z^2, y / z^3). With z = 0, the point at infinity. */
typedef struct {
    Fp2 x;
    Fp2 y;
    Fp2 z;
} Point;

bool point_is_infinity(Point a);
Point point_neg(Point a);
Point point_double(Point a);
Point point_add(Point a, Point b);
Point point_mul(Point a, Uint384 scalar);
/* The same point with z = 1, unless it is at infinity. */
Point point_normalise(Point a);
/* For a point on that group's curve. */
bool point_is_in_g1(Point a);
bool point_is_in_g2(Point a);
Point g2_generator(void);

/* Decompress a point, and refuse it unless it is in the group and not at infinity. The error
 * completes a sentence such as "the signature ...". */
MUST_USE bool g1_decompress(Bytes bytes, Point *out, Error *error);
MUST_USE bool g2_decompress(Bytes bytes, Point *out, Error *error);

/* The 11-isogeny from E', where the SWU map lands, to G1's curve. */
Point isogeny_map(Fp x, Fp y);

/* Section 5.3.1. `size` is at most 255 * 32. */
void expand_message_xmd(Bytes message, Bytes domain, uint8_t *out, size_t size);
Point hash_to_g1(Bytes message, Bytes domain);
