#include "audit/bls/pairing.h"

enum {
    BELOW_TOP_BIT_OF_X = 62
};

/* One pairing's part in the Miller loop. p and q have z = 1, and t is the multiple of q so far. */
typedef struct {
    Point p;
    Point q;
    Point t;
} Walk;

/* G2's curve maps into G1's over Fp12 by (x, y) -> (x / w^2, y / w^3). The line of slope m
 * through the image of (x, y), evaluated at p and multiplied by w^3, is
 *
 *     (m x - y) - m p.x w^2 + p.y w^3.
 *
 * Here m = rise / run, and the line is multiplied by run as well. Both factors lie in proper
 * subfields of Fp12, which the final exponentiation takes to 1. */
static SparseFp12 line_at(Point p, Fp2 constant, Fp2 rise, Fp2 run) {
    return (SparseFp12){{constant, fp2_scale(run, p.y.real)}, fp2_neg(fp2_scale(rise, p.x.real))};
}

static SparseFp12 tangent_step(Walk *walk) {
    Point t = walk->t;
    Fp2 three_xx = fp2_triple(fp2_square(t.x));
    Fp2 zz = fp2_square(t.z);
    walk->t = point_double(t);
    return line_at(walk->p, fp2_sub(fp2_mul(three_xx, t.x), fp2_double(fp2_square(t.y))),
                   fp2_mul(three_xx, zz), fp2_mul(walk->t.z, zz));
}

/* Since q has order r > |x|, t never meets q, -q or infinity. */
static SparseFp12 chord_step(Walk *walk) {
    Point t = walk->t;
    Point q = walk->q;
    Fp2 zz = fp2_square(t.z);
    Fp2 rise = fp2_sub(fp2_mul(q.y, fp2_mul(zz, t.z)), t.y);
    Fp2 run = fp2_mul(t.z, fp2_sub(fp2_mul(q.x, zz), t.x));
    walk->t = point_add(t, q);
    return line_at(walk->p, fp2_sub(fp2_mul(rise, q.x), fp2_mul(run, q.y)), rise, run);
}

static Walk walk_of(Point p, Point q) {
    q = point_normalise(q);
    return (Walk){point_normalise(p), q, q};
}

/* The two pairings share their squarings. */
static Fp12 miller_loop(Walk first, Walk second) {
    Fp12 f = fp12_one();
    for (int bit = BELOW_TOP_BIT_OF_X; bit >= 0; bit--) {
        f = fp12_square(f);
        f = fp12_mul_sparse(fp12_mul_sparse(f, tangent_step(&first)), tangent_step(&second));
        if (BLS_X >> bit & 1)
            f = fp12_mul_sparse(fp12_mul_sparse(f, chord_step(&first)), chord_step(&second));
    }
    return fp12_conjugate(f); /* x is negative */
}

/* a^x, for an `a` of the cyclotomic subgroup, where the conjugate is the inverse. */
static Fp12 power_x(Fp12 a) {
    Fp12 result = a;
    for (int bit = BELOW_TOP_BIT_OF_X; bit >= 0; bit--) {
        result = fp12_cyclotomic_square(result);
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
 * The first two factors lead into the cyclotomic subgroup. */
static Fp12 final_exponentiation(Fp12 f) {
    f = fp12_mul(fp12_conjugate(f), fp12_invert(f));
    f = fp12_mul(frobenius_twice(f), f);
    Fp12 g = fp12_mul(power_x(f), fp12_conjugate(f));
    g = fp12_mul(power_x(g), fp12_conjugate(g));
    g = fp12_mul(power_x(g), fp12_frobenius(g));
    g = fp12_mul(fp12_mul(power_x(power_x(g)), frobenius_twice(g)), fp12_conjugate(g));
    return fp12_mul(g, fp12_mul(fp12_square(f), f));
}

Fp12 pairing_quotient(Point p1, Point q1, Point p2, Point q2) {
    return final_exponentiation(miller_loop(walk_of(p1, q1), walk_of(point_neg(p2), q2)));
}

bool pairings_are_equal(Point p1, Point q1, Point p2, Point q2) {
    return !point_is_infinity(p1) && !point_is_infinity(q1) && !point_is_infinity(p2) &&
           !point_is_infinity(q2) && fp12_equal(pairing_quotient(p1, q1, p2, q2), fp12_one());
}
