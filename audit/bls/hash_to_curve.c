/* RFC 9380, suite BLS12381G1_XMD:SHA-256_SSWU_RO_. */
#include "audit/bls/curve.h"
#include "decoders/value/sha256.h"

/* The suite's parameters, from section 8.8.1: L, Z, A' and B', and h_eff = 1 - x. */
enum {
    BYTES_PER_ELEMENT = 64,
    SWU_Z = 11
};
/* clang-format off */
static const char swu_a[] = "144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d";
static const char swu_b[] = "12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0";
/* clang-format on */
static const Uint384 effective_cofactor = {{BLS_X + 1}};

/* Every hash of the expansion ends in a counter, the domain and the domain's length. */
static Hash finish_with_domain(Sha256 *state, uint8_t counter, Bytes domain) {
    uint8_t length = (uint8_t)domain.size;
    sha256_add(state, bytes_of(&counter, 1));
    sha256_add(state, domain);
    sha256_add(state, bytes_of(&length, 1));
    return sha256_finish(state);
}

void expand_message_xmd(Bytes message, Bytes domain, uint8_t *out, size_t size) {
    static const uint8_t zero_block[64];
    Hash short_domain;
    if (domain.size > UINT8_MAX) { /* section 5.3.3 */
        Sha256 state = sha256_start();
        sha256_add(&state, bytes_of_text("H2C-OVERSIZE-DST-"));
        sha256_add(&state, domain);
        short_domain = sha256_finish(&state);
        domain = hash_bytes(&short_domain);
    }
    uint8_t length[] = {(uint8_t)(size >> 8), (uint8_t)size};
    Sha256 state = sha256_start();
    sha256_add(&state, bytes_of(zero_block, sizeof zero_block));
    sha256_add(&state, message);
    sha256_add(&state, bytes_of(length, sizeof length));
    Hash seed = finish_with_domain(&state, 0, domain);
    Hash block = {0};
    for (size_t done = 0; done < size; done += HASH_BYTES) {
        for (size_t i = 0; i < HASH_BYTES; i++)
            block.data[i] ^= seed.data[i];
        state = sha256_start();
        sha256_add(&state, hash_bytes(&block));
        block = finish_with_domain(&state, (uint8_t)(done / HASH_BYTES + 1), domain);
        memcpy(out + done, block.data, min_size(HASH_BYTES, size - done));
    }
}

/* The simplified SWU map of section 6.6.2, onto E': y^2 = x^3 + A'x + B', then the isogeny. */
static Point map_to_curve(Fp u) {
    Fp a = fp_from_hex(swu_a);
    Fp b = fp_from_hex(swu_b);
    Fp z = fp_from_u64(SWU_Z);
    Fp zuu = fp_mul(z, fp_square(u));
    Fp t = fp_add(fp_square(zuu), zuu);
    /* x1 = (-B / A)(1 + 1 / t), or B / (Z A) when t is 0. */
    Fp denominator = fp_mul(a, fp_is_zero(t) ? z : fp_neg(t));
    Fp x = fp_mul(fp_mul(b, fp_add(t, fp_from_u64(1))), fp_invert(denominator));
    Fp y;
    /* Where x1 is not on the curve, x2 = Z u^2 x1 is: this runs at most twice. */
    while (!fp_sqrt(fp_add(fp_mul(fp_add(fp_square(x), a), x), b), &y))
        x = fp_mul(zuu, x);
    return isogeny_map(x, fp_is_odd(u) == fp_is_odd(y) ? y : fp_neg(y));
}

Point hash_to_g1(Bytes message, Bytes domain) {
    uint8_t uniform[2 * BYTES_PER_ELEMENT];
    expand_message_xmd(message, domain, uniform, sizeof uniform);
    Point first = map_to_curve(fp_reduce(bytes_of(uniform, BYTES_PER_ELEMENT)));
    Point second =
        map_to_curve(fp_reduce(bytes_of(uniform + BYTES_PER_ELEMENT, BYTES_PER_ELEMENT)));
    return point_mul(point_add(first, second), effective_cofactor);
}
