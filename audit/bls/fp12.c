#include "audit/bls/fp12.h"

static Fp4 fp4_add(Fp4 x, Fp4 y) {
    return (Fp4){fp2_add(x.low, y.low), fp2_add(x.high, y.high)};
}

static Fp4 fp4_sub(Fp4 x, Fp4 y) {
    return (Fp4){fp2_sub(x.low, y.low), fp2_sub(x.high, y.high)};
}

static Fp4 fp4_conjugate(Fp4 x) {
    return (Fp4){x.low, fp2_neg(x.high)};
}

static Fp4 fp4_negated_conjugate(Fp4 x) {
    return (Fp4){fp2_neg(x.low), x.high};
}

static Fp4 fp4_mul_s(Fp4 x) {
    return (Fp4){fp2_mul_xi(x.high), x.low};
}

static Fp4 fp4_scale(Fp4 x, Fp2 factor) {
    return (Fp4){fp2_mul(x.low, factor), fp2_mul(x.high, factor)};
}

static Fp4 fp4_mul(Fp4 x, Fp4 y) {
    Fp2 lows = fp2_mul(x.low, y.low);
    Fp2 highs = fp2_mul(x.high, y.high);
    Fp2 all = fp2_mul(fp2_add(x.low, x.high), fp2_add(y.low, y.high));
    return (Fp4){fp2_add(lows, fp2_mul_xi(highs)), fp2_sub(all, fp2_add(lows, highs))};
}

static Fp4 fp4_square(Fp4 x) {
    Fp2 lows = fp2_square(x.low);
    Fp2 highs = fp2_square(x.high);
    Fp2 all = fp2_square(fp2_add(x.low, x.high));
    return (Fp4){fp2_add(lows, fp2_mul_xi(highs)), fp2_sub(all, fp2_add(lows, highs))};
}

static Fp4 fp4_invert(Fp4 x) {
    return fp4_scale(fp4_conjugate(x), fp2_invert(fp4_mul(x, fp4_conjugate(x)).low));
}

Fp12 fp12_one(void) {
    return (Fp12){.a.low = fp2_one()};
}

bool fp12_equal(Fp12 x, Fp12 y) {
    return memcmp(&x, &y, sizeof x) == 0;
}

/* Each coefficient replaced by the sum of the other two. */
static Fp12 pair_sums(Fp12 x) {
    return (Fp12){fp4_add(x.b, x.c), fp4_add(x.a, x.c), fp4_add(x.a, x.b)};
}

/* Karatsuba: a product, from those of like coefficients and those of like pair sums. */
static Fp12 recombine(Fp12 singles, Fp12 pairs) {
    Fp12 both = pair_sums(singles);
    return (Fp12){fp4_add(singles.a, fp4_mul_s(fp4_sub(pairs.a, both.a))),
                  fp4_add(fp4_mul_s(singles.c), fp4_sub(pairs.c, both.c)),
                  fp4_add(singles.b, fp4_sub(pairs.b, both.b))};
}

static Fp12 products(Fp12 x, Fp12 y) {
    return (Fp12){fp4_mul(x.a, y.a), fp4_mul(x.b, y.b), fp4_mul(x.c, y.c)};
}

static Fp12 squares(Fp12 x) {
    return (Fp12){fp4_square(x.a), fp4_square(x.b), fp4_square(x.c)};
}

Fp12 fp12_mul(Fp12 x, Fp12 y) {
    return recombine(products(x, y), products(pair_sums(x), pair_sums(y)));
}

Fp12 fp12_square(Fp12 x) {
    return recombine(squares(x), squares(pair_sums(x)));
}

Fp12 fp12_mul_sparse(Fp12 x, SparseFp12 y) {
    Fp4 aa = fp4_mul(x.a, y.a);
    Fp4 cc = fp4_scale(x.c, y.c);
    Fp4 all = fp4_mul(fp4_add(x.a, x.c), (Fp4){fp2_add(y.a.low, y.c), y.a.high});
    return (Fp12){fp4_add(aa, fp4_mul_s(fp4_scale(x.b, y.c))),
                  fp4_add(fp4_mul(x.b, y.a), fp4_mul_s(cc)), fp4_sub(all, fp4_add(aa, cc))};
}

static Fp4 thrice_less_twice(Fp4 x, Fp4 y) {
    Fp4 difference = fp4_sub(x, y);
    return fp4_add(fp4_add(difference, difference), x);
}

/* Granger and Scott's formula: three squares in Fp4 instead of six. */
Fp12 fp12_cyclotomic_square(Fp12 x) {
    Fp12 square = squares(x);
    Fp12 inverse = fp12_conjugate(x);
    return (Fp12){thrice_less_twice(square.a, inverse.a),
                  thrice_less_twice(fp4_mul_s(square.c), inverse.b),
                  thrice_less_twice(square.b, inverse.c)};
}

Fp12 fp12_frobenius(Fp12 x) {
    Fp2 *by_power_of_w[] = {&x.a.low, &x.b.low, &x.c.low, &x.a.high, &x.b.high, &x.c.high};
    Fp2 factor = fp2_one();
    for (size_t i = 0; i < COUNT_OF(by_power_of_w); i++) {
        *by_power_of_w[i] = fp2_mul(fp2_conjugate(*by_power_of_w[i]), factor);
        factor = fp2_mul(factor, fp2_frobenius_factor());
    }
    return x;
}

Fp12 fp12_conjugate(Fp12 x) {
    return (Fp12){fp4_conjugate(x.a), fp4_negated_conjugate(x.b), fp4_conjugate(x.c)};
}

/* x times its adjugate lies in Fp4, where it can be inverted. */
Fp12 fp12_invert(Fp12 x) {
    Fp12 adjugate = {fp4_sub(fp4_square(x.a), fp4_mul_s(fp4_mul(x.b, x.c))),
                     fp4_sub(fp4_mul_s(fp4_square(x.c)), fp4_mul(x.a, x.b)),
                     fp4_sub(fp4_square(x.b), fp4_mul(x.a, x.c))};
    return fp12_mul(adjugate, (Fp12){.a = fp4_invert(fp12_mul(x, adjugate).a)});
}
