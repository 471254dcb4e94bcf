#include "audit/bls/curve.h"

/* The top bits of a compressed point's first byte. */
enum {
    FLAG_COMPRESSED = 0x80,
    FLAG_INFINITY = 0x40,
    FLAG_LARGER_Y = 0x20,
    FLAGS = 0xe0
};

/* The generator that all BLS12-381 software shares, as printed among the curve's parameters in
 * draft-irtf-cfrg-pairing-friendly-curves. */
Point g2_generator(void) {
    /* clang-format off */
    return (Point){
        .x = {fp_from_hex("024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
              fp_from_hex("13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e")},
        .y = {fp_from_hex("0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801"),
              fp_from_hex("0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")},
        .z = fp2_one(),
    };
    /* clang-format on */
}

bool point_is_infinity(Point a) {
    return fp2_is_zero(a.z);
}

Point point_neg(Point a) {
    return (Point){a.x, fp2_neg(a.y), a.z};
}

/* The tangent has slope 3x^2 / 2yz, whose denominator becomes the new z. */
Point point_double(Point a) {
    Fp2 rise = fp2_triple(fp2_square(a.x));
    Fp2 two_yy = fp2_double(fp2_square(a.y));
    Fp2 scaled_x = fp2_double(fp2_mul(a.x, two_yy));
    Fp2 scaled_y = fp2_double(fp2_square(two_yy));
    Point sum;
    sum.x = fp2_sub(fp2_square(rise), fp2_double(scaled_x));
    sum.y = fp2_sub(fp2_mul(rise, fp2_sub(scaled_x, sum.x)), scaled_y);
    sum.z = fp2_double(fp2_mul(a.y, a.z));
    return sum;
}

/* The same point, with its z multiplied by `factor`. */
static Point rescale(Point a, Fp2 factor) {
    Fp2 square = fp2_square(factor);
    return (Point){fp2_mul(a.x, square), fp2_mul(a.y, fp2_mul(square, factor)),
                   fp2_mul(a.z, factor)};
}

/* Over a common z the chord has slope rise / (run * z), whose denominator becomes the new z. */
Point point_add(Point a, Point b) {
    if (point_is_infinity(a) || point_is_infinity(b))
        return point_is_infinity(a) ? b : a;
    Point first = rescale(a, b.z);
    Point second = rescale(b, a.z);
    Fp2 run = fp2_sub(second.x, first.x);
    Fp2 rise = fp2_sub(second.y, first.y);
    if (fp2_is_zero(run))
        return fp2_is_zero(rise) ? point_double(a) : (Point){0};
    Point scaled = rescale(first, run);
    Fp2 scaled_second_x = fp2_mul(second.x, fp2_square(run));
    Point sum = {.z = scaled.z};
    sum.x = fp2_sub(fp2_square(rise), fp2_add(scaled.x, scaled_second_x));
    sum.y = fp2_sub(fp2_mul(rise, fp2_sub(scaled.x, sum.x)), scaled.y);
    return sum;
}

Point point_mul(Point a, Uint384 scalar) {
    Point result = {0};
    for (int bit = FP_BITS - 1; bit >= 0; bit--) {
        if (!point_is_infinity(result))
            result = point_double(result);
        if (uint384_bit(&scalar, bit))
            result = point_add(result, a);
    }
    return result;
}

Point point_normalise(Point a) {
    return fp2_equal(a.z, fp2_one()) ? a : rescale(a, fp2_invert(a.z));
}

static Point times_abs_x(Point a) {
    return point_mul(a, (Uint384){{BLS_X}});
}

/* Both tests are those of Scott, "A note on group membership tests for G1, G2 and GT on BLS
 * pairing-friendly curves". Each compares a cheap endomorphism with the short multiple that it
 * equals on the group, and only there.
 *
 * Here z is multiplied by a sixth root of unity. That map m has m^2 - m + 1 = 0, so where it is
 * x^2, r = x^4 - x^2 + 1 is 0. */
bool point_is_in_g1(Point a) {
    Fp2 gamma = fp2_frobenius_factor();
    Fp2 root = fp2_sub(fp2_one(), fp2_mul(gamma, fp2_conjugate(gamma)));
    Point image = {a.x, a.y, fp2_mul(a.z, root)};
    return point_is_infinity(point_add(point_neg(image), times_abs_x(times_abs_x(a))));
}

/* Frobenius, carried over to the twist, multiplies G2 by p, which is x modulo r. */
bool point_is_in_g2(Point a) {
    Point image = {fp2_conjugate(a.x), fp2_conjugate(a.y),
                   fp2_mul(fp2_conjugate(a.z), fp2_frobenius_factor())};
    return point_is_infinity(point_add(image, times_abs_x(a)));
}

/* x is big-endian under the flags; in G2 its imaginary part comes first. */
static bool read_x(Bytes bytes, Fp2 *x) {
    uint8_t plain[G2_BYTES] = {0};
    uint8_t *start = plain + sizeof plain - bytes.size;
    memcpy(start, bytes.data, bytes.size);
    *start &= (uint8_t)~FLAGS;
    return fp_from_bytes(plain, &x->imaginary) && fp_from_bytes(plain + FP_BYTES, &x->real);
}

static bool solve_for_y(Fp2 x, bool in_g1, Fp2 *y) {
    Fp2 four = fp2_from_fp(fp_from_u64(4));
    Fp2 square = fp2_add(fp2_mul(fp2_square(x), x), in_g1 ? four : fp2_mul_xi(four));
    *y = (Fp2){0};
    return in_g1 ? fp_sqrt(square.real, &y->real) : fp2_sqrt(square, y);
}

static bool decompress(Bytes bytes, size_t size, Point *out, Error *error) {
    if (bytes.size != size)
        return FAIL(error, "is %zu bytes long, not %zu", bytes.size, size);
    uint8_t flags = bytes.data[0];
    if (!(flags & FLAG_COMPRESSED))
        return FAIL(error, "is not a compressed point");
    if (flags & FLAG_INFINITY)
        return FAIL(error, "is the point at infinity");
    Point point = {.z = fp2_one()};
    if (!read_x(bytes, &point.x))
        return FAIL(error, "has a coordinate outside the field");
    if (!solve_for_y(point.x, size == G1_BYTES, &point.y))
        return FAIL(error, "is not a point on the curve");
    if (fp2_is_larger_than_negation(point.y) != ((flags & FLAG_LARGER_Y) != 0))
        point = point_neg(point);
    if (!(size == G1_BYTES ? point_is_in_g1(point) : point_is_in_g2(point)))
        return FAIL(error, "is a point outside the prime-order subgroup");
    *out = point;
    return true;
}

bool g1_decompress(Bytes bytes, Point *out, Error *error) {
    return decompress(bytes, G1_BYTES, out, error);
}

bool g2_decompress(Bytes bytes, Point *out, Error *error) {
    return decompress(bytes, G2_BYTES, out, error);
}
