#include "audit/bls/pairing.h"
#include "tests/audit/bls/plain.h"
#include "tests/support/harness.h"
#include "tests/support/random.h"

#include <tommath.h>

#define MP(call) MUST((call) == MP_OKAY)

/* p = (x - 1)^2 (x^4 - x^2 + 1) / 3 + x, derived here from x alone. */
static void derive_modulus(mp_int *p) {
    mp_int x;
    mp_int r;
    MP(mp_init_multi(p, &x, &r, NULL));
    mp_set_u64(&x, BLS_X);
    MP(mp_neg(&x, &x) || mp_sqr(&x, p) || mp_sqr(p, &r) || mp_sub(&r, p, &r) || mp_incr(&r));
    MP(mp_sub_d(&x, 1, p) || mp_sqr(p, p) || mp_mul(p, &r, p) || mp_div_d(p, 3, p, NULL) ||
       mp_add(p, &x, p));
    mp_clear_multi(&x, &r, NULL);
}

static Fp element_of(const mp_int *number) {
    uint8_t bytes[FP_BYTES] = {0};
    size_t size = mp_ubin_size(number);
    Fp element;
    MUST(mp_to_ubin(number, bytes + FP_BYTES - size, size, NULL) == MP_OKAY &&
         fp_from_bytes(bytes, &element));
    return element;
}

/* Runs of 00 and ff bytes, and numbers just below p, provoke every carry. */
static void draw(uint64_t *seed, const mp_int *p, mp_int *out) {
    uint8_t bytes[FP_BYTES];
    size_t style = random_below(seed, 4);
    for (size_t i = 0; i < FP_BYTES; i++)
        bytes[i] = (uint8_t)(style == 0   ? random_below(seed, 256)
                             : style == 1 ? 255 * random_below(seed, 2)
                                          : 0);
    MP(mp_from_ubin(out, bytes, FP_BYTES) || mp_add_d(out, random_below(seed, 3), out) ||
       mp_sub_d(out, 1, out) || mp_mod(out, p, out));
}

Test(bls, field_agrees_with_libtommath) {
    mp_int p;
    mp_int a;
    mp_int b;
    mp_int result;
    uint64_t seed = 1;
    derive_modulus(&p);
    MP(mp_init_multi(&a, &b, &result, NULL));
    for (int round = 0; round < 500; round++) {
        draw(&seed, &p, &a);
        draw(&seed, &p, &b);
        Fp x = element_of(&a);
        Fp y = element_of(&b);
        Fp root;
        int symbol = 0;
        MUST(!mp_addmod(&a, &b, &p, &result) && fp_equal(fp_add(x, y), element_of(&result)));
        MUST(!mp_submod(&a, &b, &p, &result) && fp_equal(fp_sub(x, y), element_of(&result)));
        MUST(!mp_mulmod(&a, &b, &p, &result) && fp_equal(fp_mul(x, y), element_of(&result)));
        MUST(mp_iszero(&a) ||
             (!mp_invmod(&a, &p, &result) && fp_equal(fp_invert(x), element_of(&result))));
        MUST(!mp_kronecker(&a, &p, &symbol) && fp_sqrt(x, &root) == (symbol >= 0));
    }
    mp_clear_multi(&p, &a, &b, &result, NULL);
}

Test(bls, every_element_of_the_base_field_has_a_root_in_fp2) {
    for (uint64_t value = 0; value < 8; value++) {
        Fp2 root;
        cr_expect(fp2_sqrt(fp2_from_fp(fp_from_u64(value)), &root), "%d", (int)value);
    }
}

/* The reference: schoolbook formulas in affine coordinates, with every operation by libtommath. */

static mp_int modulus;

static mp_err divide_mod(const mp_int *a, const mp_int *b, const mp_int *p, mp_int *out) {
    mp_err status = mp_invmod(b, p, out);
    return status ? status : mp_mulmod(a, out, p, out);
}

static Fp by(__typeof__(mp_addmod) *operation, Fp x, Fp y) {
    mp_int a;
    mp_int b;
    mp_int result;
    Uint384 integers[] = {fp_to_integer(x), fp_to_integer(y)};
    MP(mp_init_multi(&a, &b, &result, NULL));
    MP(mp_unpack(&a, FP_LIMBS, MP_LSB_FIRST, 8, MP_NATIVE_ENDIAN, 0, integers[0].limb) ||
       mp_unpack(&b, FP_LIMBS, MP_LSB_FIRST, 8, MP_NATIVE_ENDIAN, 0, integers[1].limb) ||
       operation(&a, &b, &modulus, &result));
    Fp element = element_of(&result);
    mp_clear_multi(&a, &b, &result, NULL);
    return element;
}

static Fp2 plus(Fp2 a, Fp2 b) {
    return (Fp2){by(mp_addmod, a.real, b.real), by(mp_addmod, a.imaginary, b.imaginary)};
}

static Fp2 minus(Fp2 a, Fp2 b) {
    return (Fp2){by(mp_submod, a.real, b.real), by(mp_submod, a.imaginary, b.imaginary)};
}

static Fp2 product(Fp2 a, Fp2 b) {
    return (Fp2){
        by(mp_submod, by(mp_mulmod, a.real, b.real), by(mp_mulmod, a.imaginary, b.imaginary)),
        by(mp_addmod, by(mp_mulmod, a.real, b.imaginary), by(mp_mulmod, a.imaginary, b.real))};
}

static Fp2 quotient(Fp2 a, Fp2 b) {
    Fp2 conjugate = minus(fp2_from_fp(b.real), (Fp2){.imaginary = b.imaginary});
    Fp2 above = product(a, conjugate);
    Fp norm = product(b, conjugate).real;
    return (Fp2){by(divide_mod, above.real, norm), by(divide_mod, above.imaginary, norm)};
}

/* Both have z = 1, or are at infinity. */
static Point chord_or_tangent(Point a, Point b) {
    if (point_is_infinity(a) || point_is_infinity(b))
        return point_is_infinity(a) ? b : a;
    bool is_tangent = fp2_equal(a.x, b.x);
    if (is_tangent && !fp2_equal(a.y, b.y))
        return (Point){0};
    Fp2 xx = product(a.x, a.x);
    Fp2 slope = is_tangent ? quotient(plus(xx, plus(xx, xx)), plus(a.y, a.y))
                           : quotient(minus(b.y, a.y), minus(b.x, a.x));
    Fp2 x = minus(product(slope, slope), plus(a.x, b.x));
    return (Point){x, minus(product(slope, minus(a.x, x)), a.y), a.z};
}

static Point multiple_of(Point a, const Uint384 *scalar) {
    Point sum = {0};
    for (int bit = FP_BITS - 1; bit >= 0; bit--) {
        sum = chord_or_tangent(sum, sum);
        if (scalar->limb[bit / 64] >> bit % 64 & 1)
            sum = chord_or_tangent(sum, a);
    }
    return sum;
}

static bool is_point(Point actual, Point expected) {
    if (point_is_infinity(actual) || point_is_infinity(expected))
        return point_is_infinity(actual) && point_is_infinity(expected);
    Fp2 zz = product(actual.z, actual.z);
    return fp2_equal(actual.x, product(expected.x, zz)) &&
           fp2_equal(actual.y, product(expected.y, product(zz, actual.z)));
}

Test(bls, fp2_agrees_with_libtommath) {
    mp_int number;
    uint64_t seed = 2;
    derive_modulus(&modulus);
    MP(mp_init(&number));
    for (int round = 0; round < 300; round++) {
        Fp parts[4];
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            draw(&seed, &modulus, &number);
            parts[i] = element_of(&number);
        }
        Fp2 a = {parts[0], parts[1]};
        Fp2 b = {parts[2], parts[3]};
        Fp2 root;
        MUST(fp2_equal(fp2_mul(a, b), product(a, b)) && fp2_equal(fp2_square(a), product(a, a)));
        MUST(fp2_is_zero(b) || fp2_equal(fp2_invert(b), quotient(fp2_one(), b)));
        MUST(fp2_sqrt(product(a, a), &root) && fp2_equal(product(root, root), product(a, a)));
    }
    mp_clear(&number);
}

/* Scalars 0 to 3, those around the group's order, all ones, and random ones. */
static Uint384 draw_scalar(uint64_t *seed, size_t round) {
    Uint384 scalar = {
        {0xffffffff00000001, 0x53bda402fffe5bfe, 0x3339d80809a1d805, 0x73eda753299d7d48}};
    if (round < 4)
        return (Uint384){{round}};
    scalar.limb[0] += round - 5;
    for (size_t i = 0; round > 7 && i < sizeof scalar; i++)
        ((uint8_t *)scalar.limb)[i] = (uint8_t)(round == 8 ? 255 : random_below(seed, 256));
    return scalar;
}

Test(bls, both_curves_agree_with_libtommath) {
    Point bases[] = {point_normalise(hash_to_g1(BYTES("any"), BYTES("test"))), g2_generator()};
    uint64_t seed = 3;
    derive_modulus(&modulus);
    for (const Point *base = bases; base < bases + COUNT_OF(bases); base++) {
        Point previous = *base;
        Point previous_expected = *base;
        for (size_t round = 0; round < 12; round++) {
            Uint384 scalar = draw_scalar(&seed, round);
            Point actual = point_mul(*base, scalar);
            Point expected = multiple_of(*base, &scalar);
            Point twice = chord_or_tangent(expected, expected);
            MUST(is_point(actual, expected) &&
                 point_is_infinity(expected) == (round == 0 || round == 5));
            MUST(is_point(point_double(actual), twice) &&
                 is_point(point_add(actual, expected), twice));
            MUST(is_point(point_add(actual, previous),
                          chord_or_tangent(expected, previous_expected)));
            MUST(point_is_infinity(point_add(expected, point_neg(actual))));
            previous = actual;
            previous_expected = expected;
        }
    }
}

static Point times(Point point, uint64_t scalar) {
    return point_mul(point, (Uint384){{scalar}});
}

Test(bls, pairing_is_bilinear_and_not_degenerate) {
    Point p = hash_to_g1(bytes_of_text("any"), bytes_of_text("test"));
    Point q = g2_generator();
    MUST(plain_is_in_subgroup(p) && plain_is_in_subgroup(q));
    cr_expect(pairings_are_equal(times(p, 600), times(q, 35), times(p, 21), times(q, 1000)));
    cr_expect(pairings_are_equal(point_add(p, p), q, point_neg(p), point_neg(point_double(q))));
    cr_expect_not(pairings_are_equal(times(p, 2), q, p, q));
    const Point infinity = {0};
    cr_expect_not(pairings_are_equal(infinity, q, infinity, q) ||
                  pairings_are_equal(p, infinity, p, infinity) ||
                  pairings_are_equal(p, q, infinity, q) || pairings_are_equal(p, q, p, infinity));
}

Test(bls, pairing_agrees_with_the_plain_one) {
    uint64_t seed = 4;
    for (size_t round = 0; round < 4; round++) {
        Point p[2];
        Point q[2];
        for (size_t i = 0; i < 2; i++) {
            p[i] = hash_to_g1(bytes_of(&seed, sizeof seed), BYTES("test"));
            q[i] = point_mul(g2_generator(), draw_scalar(&seed, 9));
        }
        Fp12 fast = pairing_quotient(p[0], q[0], p[1], q[1]);
        Polynomial plain = plain_pairing_quotient(p[0], q[0], p[1], q[1]);
        const Fp2 terms[] = {fast.a.low,  fast.b.low,  fast.c.low,
                             fast.a.high, fast.b.high, fast.c.high};
        cr_expect(memcmp(terms, plain.term, sizeof terms) == 0);
        cr_expect_not(fp12_equal(fast, fp12_one()));
    }
}

static Point curve_point(uint64_t *counter, bool is_twist) {
    Fp2 four = fp2_from_fp(fp_from_u64(4));
    for (;;) {
        Point point = {{fp_from_u64(++*counter), fp_from_u64(is_twist)}, .z = fp2_one()};
        Fp2 square =
            fp2_add(fp2_mul(fp2_square(point.x), point.x), is_twist ? fp2_mul_xi(four) : four);
        if (is_twist ? fp2_sqrt(square, &point.y) : fp_sqrt(square.real, &point.y.real))
            return point;
    }
}

/* r times a point of the curve lies wholly outside the group, and a member plus that only partly.
 */
Test(bls, subgroup_checks_agree_with_the_plain_one) {
    uint64_t counter = 0;
    for (size_t round = 0; round < 12; round++) {
        bool is_twist = round % 2;
        Point any = curve_point(&counter, is_twist);
        Point member =
            times(is_twist ? g2_generator() : hash_to_g1(BYTES("any"), BYTES("test")), counter);
        Point outside = point_mul(any, draw_scalar(&counter, 5));
        const Point points[] = {member, any, outside, point_add(member, outside),
                                times(outside, (BLS_X + 1) / 11)};
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            bool is_member = plain_is_in_subgroup(points[i]);
            cr_expect_eq(is_twist ? point_is_in_g2(points[i]) : point_is_in_g1(points[i]),
                         is_member);
            cr_expect_eq(is_member, i == 0 || point_is_infinity(points[i]));
        }
    }
}

Test(bls, decompression_refuses_each_fault) {
    Point point;
    EXPECT_FAILURE(g1_decompress(unhex("80"), &point, &test_error), "not 48");
    EXPECT_FAILURE(g1_decompress(unhex(repeat("00", 48)), &point, &test_error), "not a compressed");
    EXPECT_FAILURE(g1_decompress(unhex(TEXT("9f%s", repeat("ff", 47))), &point, &test_error),
                   "outside the field");
    EXPECT_FAILURE(g2_decompress(unhex(TEXT("80%s%s", repeat("00", 47), repeat("ff", 48))), &point,
                                 &test_error),
                   "outside the field");
    EXPECT_FAILURE(g2_decompress(unhex(TEXT("9f%s%s", repeat("ff", 47), repeat("00", 48))), &point,
                                 &test_error),
                   "outside the field");
    /* 1 + 4 is no square modulo p, and (0, 2) has order 3. */
    EXPECT_FAILURE(g1_decompress(unhex(TEXT("80%s01", repeat("00", 46))), &point, &test_error),
                   "not a point on the curve");
    EXPECT_FAILURE(g1_decompress(unhex(TEXT("80%s", repeat("00", 47))), &point, &test_error),
                   "subgroup");
}
