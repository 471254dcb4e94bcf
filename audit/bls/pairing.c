/* The optimal ate pairing e: G1 x G2 -> Fp12. */
#include "audit/bls/curve.h"
#include "audit/bls/fp12.h"

enum {
    BELOW_TOP_BIT_OF_X = 62
};

/* G2's curve maps into G1's over Fp12 by (x, y) -> (x / w^2, y / w^3). The line of slope m
 * through the image of (x, y), evaluated at p and multiplied by w^3, is
 *
 *     (m x - y) - m p.x w^2 + p.y w^3.
 *
 * Here m = rise / run, and the line is multiplied by run as well. Both factors lie in proper
 * subfields of Fp12, which the final exponentiation takes to 1. */
static Fp12 line_at(Point p, Fp2 constant, Fp2 rise, Fp2 run) {
    return (Fp12){
        .term = {[0] = constant, [2] = fp2_neg(fp2_mul(rise, p.x)), [3] = fp2_mul(run, p.y)}};
}

static Fp12 tangent_line(Point t, Point p) {
    Fp2 three_xx = fp2_triple(fp2_square(t.x));
    Fp2 zz = fp2_square(t.z);
    Fp2 rise = fp2_mul(three_xx, zz);
    Fp2 run = fp2_double(fp2_mul(t.y, fp2_mul(zz, t.z)));
    return line_at(p, fp2_sub(fp2_mul(three_xx, t.x), fp2_double(fp2_square(t.y))), rise, run);
}

static Fp12 chord_line(Point t, Point q, Point p) {
    Fp2 zz = fp2_square(t.z);
    Fp2 rise = fp2_sub(fp2_mul(q.y, fp2_mul(zz, t.z)), t.y);
    Fp2 run = fp2_mul(t.z, fp2_sub(fp2_mul(q.x, zz), t.x));
    return line_at(p, fp2_sub(fp2_mul(rise, q.x), fp2_mul(run, q.y)), rise, run);
}

/* p and q have z = 1. Since q has order r > |x|, t never meets q, -q or infinity in a chord. */
static Fp12 miller_loop(Point p, Point q) {
    Fp12 f = fp12_one();
    Point t = q;
    for (int bit = BELOW_TOP_BIT_OF_X; bit >= 0; bit--) {
        f = fp12_mul(fp12_square(f), tangent_line(t, p));
        t = point_double(t);
        if (BLS_X >> bit & 1) {
            f = fp12_mul(f, chord_line(t, q, p));
            t = point_add(t, q);
        }
    }
    return fp12_conjugate(f); /* x is negative */
}

/* a^x, for an `a` whose conjugate is its inverse. */
static Fp12 power_x(Fp12 a) {
    Fp12 result = a;
    for (int bit = BELOW_TOP_BIT_OF_X; bit >= 0; bit--) {
        result = fp12_square(result);
        if (BLS_X >> bit & 1)
            result = fp12_mul(result, a);
    }
    return fp12_conjugate(result);
}

static Fp12 frobenius_twice(Fp12 a) {
    return fp12_frobenius(fp12_frobenius(a));
}

/* f^(3 (p^12 - 1) / r). The 3 is prime to r, so it changes no comparison, and it lets the
 * exponent factor as
 *
 *     (p^6 - 1) (p^2 + 1) ((x - 1)^2 (x + p) (x^2 + p^2 - 1) + 3).
 *
 * After the first factor, conjugating inverts. */
static Fp12 final_exponentiation(Fp12 f) {
    f = fp12_mul(fp12_conjugate(f), fp12_invert(f));
    f = fp12_mul(frobenius_twice(f), f);
    Fp12 g = fp12_mul(power_x(f), fp12_conjugate(f));
    g = fp12_mul(power_x(g), fp12_conjugate(g));
    g = fp12_mul(power_x(g), fp12_frobenius(g));
    g = fp12_mul(fp12_mul(power_x(power_x(g)), frobenius_twice(g)), fp12_conjugate(g));
    return fp12_mul(g, fp12_mul(fp12_square(f), f));
}

bool pairings_are_equal(Point p1, Point q1, Point p2, Point q2) {
    if (point_is_infinity(p1) || point_is_infinity(q1) || point_is_infinity(p2) ||
        point_is_infinity(q2))
        return false;
    Fp12 first = miller_loop(point_normalise(p1), point_normalise(q1));
    Fp12 second_inverted = miller_loop(point_normalise(point_neg(p2)), point_normalise(q2));
    return fp12_equal(final_exponentiation(fp12_mul(first, second_inverted)), fp12_one());
}
