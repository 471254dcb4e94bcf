#include "audit/bls/hash_to_curve.h"
#include "audit/bls/pairing.h"
#include "audit/bls/signature.h"
#include "tests/support/random.h"
#include "tests/support/signer.h"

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

static Point times(Point point, uint64_t scalar) {
    return point_mul(point, (Uint384){{scalar}});
}

Test(bls, pairing_is_bilinear_and_not_degenerate) {
    Point p = hash_to_g1(bytes_of_text("any"), bytes_of_text("test"));
    Point q = g2_generator();
    MUST(point_is_in_subgroup(p) && point_is_in_subgroup(q));
    cr_expect(pairings_are_equal(times(p, 600), times(q, 35), times(p, 21), times(q, 1000)));
    cr_expect(pairings_are_equal(point_add(p, p), q, point_neg(p), point_neg(point_double(q))));
    cr_expect_not(pairings_are_equal(times(p, 2), q, p, q));
    cr_expect_not(pairings_are_equal(point_add(p, point_neg(p)), q, p, (Point){0}));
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
    /* 1 + 4 is no square modulo p, and (0, 2) has order 3. */
    EXPECT_FAILURE(g1_decompress(unhex(TEXT("80%s01", repeat("00", 46))), &point, &test_error),
                   "not a point on the curve");
    EXPECT_FAILURE(g1_decompress(unhex(TEXT("80%s", repeat("00", 47))), &point, &test_error),
                   "subgroup");
}
