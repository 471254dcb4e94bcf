#include "tests/audit/bls/plain.h"

/* A product before w^6 is replaced by xi. */
typedef struct {
    Fp2 term[2 * POLYNOMIAL_TERMS];
} Product;

static void accumulate(Product *product, int power, Fp2 value) {
    product->term[power] = fp2_add(product->term[power], value);
}

static Polynomial reduce(const Product *product) {
    Polynomial result;
    for (int i = 0; i < POLYNOMIAL_TERMS; i++)
        result.term[i] = fp2_add(product->term[i], fp2_mul_xi(product->term[i + POLYNOMIAL_TERMS]));
    return result;
}

static Polynomial polynomial_one(void) {
    return (Polynomial){.term[0] = fp2_one()};
}

static Polynomial polynomial_mul(Polynomial a, Polynomial b) {
    Product product = {0};
    for (int j = 0; j < POLYNOMIAL_TERMS; j++) {
        if (fp2_is_zero(b.term[j]))
            continue;
        for (int i = 0; i < POLYNOMIAL_TERMS; i++)
            accumulate(&product, i + j, fp2_mul(a.term[i], b.term[j]));
    }
    return reduce(&product);
}

static Polynomial polynomial_square(Polynomial a) {
    Product product = {0};
    for (int i = 0; i < POLYNOMIAL_TERMS; i++) {
        Fp2 twice = fp2_double(a.term[i]);
        accumulate(&product, 2 * i, fp2_square(a.term[i]));
        for (int j = i + 1; j < POLYNOMIAL_TERMS; j++)
            accumulate(&product, i + j, fp2_mul(twice, a.term[j]));
    }
    return reduce(&product);
}

static Polynomial polynomial_frobenius(Polynomial a) {
    Fp2 frobenius_factor = fp2_power(fp2_mul_xi(fp2_one()), fp_modulus_over(6));
    Fp2 factor = fp2_one();
    for (int i = 0; i < POLYNOMIAL_TERMS; i++) {
        a.term[i] = fp2_mul(fp2_conjugate(a.term[i]), factor);
        factor = fp2_mul(factor, frobenius_factor);
    }
    return a;
}

static Polynomial polynomial_conjugate(Polynomial a) {
    for (int i = 1; i < POLYNOMIAL_TERMS; i += 2)
        a.term[i] = fp2_neg(a.term[i]);
    return a;
}

/* The product of a and its five conjugates over Fp2 lies in Fp2, where it can be inverted. */
static Polynomial polynomial_invert(Polynomial a) {
    Polynomial conjugate = a;
    Polynomial others = polynomial_one();
    for (int i = 1; i < POLYNOMIAL_TERMS; i++) {
        conjugate = polynomial_frobenius(polynomial_frobenius(conjugate));
        others = polynomial_mul(others, conjugate);
    }
    Fp2 norm = polynomial_mul(a, others).term[0];
    return polynomial_mul(others, (Polynomial){.term[0] = fp2_invert(norm)});
}

enum {
    BELOW_TOP_BIT_OF_X = 62
};

static Polynomial line_at(Point p, Fp2 constant, Fp2 rise, Fp2 run) {
    return (Polynomial){
        .term = {[0] = constant, [2] = fp2_neg(fp2_mul(rise, p.x)), [3] = fp2_mul(run, p.y)}};
}

static Polynomial tangent_line(Point t, Point p) {
    Fp2 three_xx = fp2_triple(fp2_square(t.x));
    Fp2 zz = fp2_square(t.z);
    Fp2 rise = fp2_mul(three_xx, zz);
    Fp2 run = fp2_double(fp2_mul(t.y, fp2_mul(zz, t.z)));
    return line_at(p, fp2_sub(fp2_mul(three_xx, t.x), fp2_double(fp2_square(t.y))), rise, run);
}

static Polynomial chord_line(Point t, Point q, Point p) {
    Fp2 zz = fp2_square(t.z);
    Fp2 rise = fp2_sub(fp2_mul(q.y, fp2_mul(zz, t.z)), t.y);
    Fp2 run = fp2_mul(t.z, fp2_sub(fp2_mul(q.x, zz), t.x));
    return line_at(p, fp2_sub(fp2_mul(rise, q.x), fp2_mul(run, q.y)), rise, run);
}

/* p and q have z = 1. Since q has order r > |x|, t never meets q, -q or infinity in a chord. */
static Polynomial miller_loop(Point p, Point q) {
    Polynomial f = polynomial_one();
    Point t = q;
    for (int bit = BELOW_TOP_BIT_OF_X; bit >= 0; bit--) {
        f = polynomial_mul(polynomial_square(f), tangent_line(t, p));
        t = point_double(t);
        if (BLS_X >> bit & 1) {
            f = polynomial_mul(f, chord_line(t, q, p));
            t = point_add(t, q);
        }
    }
    return polynomial_conjugate(f); /* x is negative */
}

/* a^x, for an `a` whose conjugate is its inverse. */
static Polynomial power_x(Polynomial a) {
    Polynomial result = a;
    for (int bit = BELOW_TOP_BIT_OF_X; bit >= 0; bit--) {
        result = polynomial_square(result);
        if (BLS_X >> bit & 1)
            result = polynomial_mul(result, a);
    }
    return polynomial_conjugate(result);
}

static Polynomial frobenius_twice(Polynomial a) {
    return polynomial_frobenius(polynomial_frobenius(a));
}

static Polynomial final_exponentiation(Polynomial f) {
    f = polynomial_mul(polynomial_conjugate(f), polynomial_invert(f));
    f = polynomial_mul(frobenius_twice(f), f);
    Polynomial g = polynomial_mul(power_x(f), polynomial_conjugate(f));
    g = polynomial_mul(power_x(g), polynomial_conjugate(g));
    g = polynomial_mul(power_x(g), polynomial_frobenius(g));
    g = polynomial_mul(polynomial_mul(power_x(power_x(g)), frobenius_twice(g)),
                       polynomial_conjugate(g));
    return polynomial_mul(g, polynomial_mul(polynomial_square(f), f));
}

Polynomial plain_pairing_quotient(Point p1, Point q1, Point p2, Point q2) {
    Polynomial first = miller_loop(point_normalise(p1), point_normalise(q1));
    Polynomial second_inverted = miller_loop(point_normalise(point_neg(p2)), point_normalise(q2));
    return final_exponentiation(polynomial_mul(first, second_inverted));
}

bool plain_is_in_subgroup(Point a) {
    const Uint384 r = {
        {0xffffffff00000001, 0x53bda402fffe5bfe, 0x3339d80809a1d805, 0x73eda753299d7d48}};
    return point_is_infinity(point_mul(a, r));
}
