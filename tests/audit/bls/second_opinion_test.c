/* Our verification beside that of blst, which has had outside review. blst makes every input. */
#include "audit/bls/signature.h"
#include "tests/support/harness.h"
#include "tests/support/random.h"

#ifdef HAS_BLST
#include <blst.h>

enum {
    ROUNDS = 24,
    LONGEST_MESSAGE = 200,
    FLAG_COMPRESSED = 0x80,
    FLAG_INFINITY = 0x40,
    FLAG_SIGN = 0x20
};

/* From the interface specification, and not from the code under test. */
#define DOMAIN BYTES("BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_")

typedef struct {
    uint8_t key[G2_BYTES];
    uint8_t signature[G1_BYTES];
    uint8_t message[LONGEST_MESSAGE + 1];
    size_t message_size;
} Signed;

static void fill(uint64_t *seed, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)random_below(seed, 256);
}

static Signed sign_at_random(uint64_t *seed) {
    Signed made = {.message_size = random_below(seed, LONGEST_MESSAGE + 1)};
    uint8_t material[32];
    blst_scalar secret;
    blst_p2 key;
    blst_p1 point;
    fill(seed, material, sizeof material);
    fill(seed, made.message, sizeof made.message);
    blst_keygen(&secret, material, sizeof material, NULL, 0);
    blst_sk_to_pk_in_g2(&key, &secret);
    blst_p2_compress(made.key, &key);
    blst_hash_to_g1(&point, made.message, made.message_size, DOMAIN.data, DOMAIN.size, NULL, 0);
    blst_sign_pk_in_g2(&point, &point, &secret);
    blst_p1_compress(made.signature, &point);
    return made;
}

static bool blst_takes_key(const Signed *given, blst_p2_affine *key) {
    return blst_p2_uncompress(key, given->key) == BLST_SUCCESS && blst_p2_affine_in_g2(key) &&
           !blst_p2_affine_is_inf(key);
}

static bool blst_takes_signature(const Signed *given, const blst_p2_affine *key) {
    blst_p1_affine signature;
    return blst_p1_uncompress(&signature, given->signature) == BLST_SUCCESS &&
           blst_core_verify_pk_in_g2(key, &signature, true, given->message, given->message_size,
                                     DOMAIN.data, DOMAIN.size, NULL, 0) == BLST_SUCCESS;
}

/* The two must agree on the key alone, and then on the signature. */
static bool both_accept(const Signed *given, const char *name, size_t round) {
    blst_p2_affine theirs;
    PublicKey ours;
    Error error;
    bool is_key = blst_takes_key(given, &theirs);
    cr_assert_eq(public_key_from_bytes(bytes_of(given->key, G2_BYTES), &ours, &error), is_key,
                 "the key, with %s in round %zu", name, round);
    if (!is_key)
        return false;
    bool is_valid = blst_takes_signature(given, &theirs);
    cr_assert_eq(signature_verify(&ours, bytes_of(given->message, given->message_size),
                                  bytes_of(given->signature, G1_BYTES), &error),
                 is_valid, "the signature, with %s in round %zu", name, round);
    return is_valid;
}

static void flip_a_bit(uint64_t *seed, uint8_t *bytes, size_t size) {
    bytes[random_below(seed, size)] ^= (uint8_t)(1U << random_below(seed, 8));
}

static void flip_in_key(uint64_t *seed, Signed *given) {
    flip_a_bit(seed, given->key, G2_BYTES);
}

static void flip_in_signature(uint64_t *seed, Signed *given) {
    flip_a_bit(seed, given->signature, G1_BYTES);
}

static void change_message(uint64_t *seed, Signed *given) {
    if (given->message_size && random_below(seed, 2))
        flip_a_bit(seed, given->message, given->message_size);
    else
        given->message_size++;
}

static void flip_a_flag(uint64_t *seed, Signed *given) {
    uint8_t *point = random_below(seed, 2) ? given->key : given->signature;
    *point ^= (uint8_t)(FLAG_SIGN << random_below(seed, 3));
}

static void take_another_key(uint64_t *seed, Signed *given) {
    Signed other = sign_at_random(seed);
    memcpy(given->key, other.key, G2_BYTES);
}

/* With both at infinity, the equation holds for every message. */
static void go_to_infinity(uint64_t *seed, Signed *given) {
    static const uint8_t infinity[G2_BYTES] = {FLAG_COMPRESSED | FLAG_INFINITY};
    size_t which = random_below(seed, 3);
    if (which != 0)
        memcpy(given->key, infinity, G2_BYTES);
    if (which != 1)
        memcpy(given->signature, infinity, G1_BYTES);
}

/* x + p names the same point, unless a reader insists on x < p. */
static void add_the_modulus(uint64_t *seed, Signed *given) {
    static const uint8_t modulus[FP_BYTES] = {
        0x1a, 0x01, 0x11, 0xea, 0x39, 0x7f, 0xe6, 0x9a, 0x4b, 0x1b, 0xa7, 0xb6,
        0x43, 0x4b, 0xac, 0xd7, 0x64, 0x77, 0x4b, 0x84, 0xf3, 0x85, 0x12, 0xbf,
        0x67, 0x30, 0xd2, 0xa0, 0xf6, 0xb0, 0xf6, 0x24, 0x1e, 0xab, 0xff, 0xfe,
        0xb1, 0x53, 0xff, 0xff, 0xb9, 0xfe, 0xff, 0xff, 0xff, 0xff, 0xaa, 0xab};
    uint8_t *coordinates[] = {given->signature, given->key, given->key + FP_BYTES};
    uint8_t *x = coordinates[random_below(seed, COUNT_OF(coordinates))];
    for (unsigned i = FP_BYTES, carry = 0; i--; carry >>= 8) {
        carry += (unsigned)x[i] + modulus[i];
        x[i] = (uint8_t)carry;
    }
}

/* The pairing cannot see a point whose order divides the cofactor, so only the subgroup check
 * refuses such a sum. */
static void add_a_point_outside_g1(uint64_t *seed, Signed *given) {
    static const uint64_t order[] = {0xffffffff00000001, 0x53bda402fffe5bfe, 0x3339d80809a1d805,
                                     0x73eda753299d7d48};
    uint8_t bytes[G1_BYTES];
    blst_p1_affine affine;
    blst_scalar scalar;
    blst_p1 sum;
    do
        fill(seed, bytes, sizeof bytes);
    while (blst_p1_uncompress(&affine, bytes) != BLST_SUCCESS);
    blst_scalar_from_uint64(&scalar, order);
    blst_p1_from_affine(&sum, &affine);
    blst_p1_unchecked_mult(&sum, &sum, scalar.b, 8 * sizeof scalar.b);
    MUST(blst_p1_uncompress(&affine, given->signature) == BLST_SUCCESS);
    blst_p1_add_or_double_affine(&sum, &sum, &affine);
    blst_p1_compress(given->signature, &sum);
}

Test(second_opinion, blst_agrees_on_valid_and_spoiled_inputs) {
    static const struct {
        const char *name;
        void (*spoil)(uint64_t *seed, Signed *given);
    } faults[] = {
        {"a bit of the key", flip_in_key},   {"a bit of the signature", flip_in_signature},
        {"another message", change_message}, {"a flag", flip_a_flag},
        {"another key", take_another_key},   {"infinity", go_to_infinity},
        {"x + p", add_the_modulus},          {"a point outside G1", add_a_point_outside_g1}};
    uint64_t seed = 381;
    for (size_t round = 0; round < ROUNDS; round++) {
        Signed valid = sign_at_random(&seed);
        cr_assert(both_accept(&valid, "no fault", round));
        for (size_t i = 0; i < COUNT_OF(faults); i++) {
            Signed spoiled = valid;
            faults[i].spoil(&seed, &spoiled);
            cr_assert_not(both_accept(&spoiled, faults[i].name, round), "%s", faults[i].name);
        }
    }
}

#else

Test(second_opinion, blst_agrees_on_valid_and_spoiled_inputs) {
    cr_skip_test("pkg-config found no blst");
}

#endif
