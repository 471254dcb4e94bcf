#define OPENSSL_SUPPRESS_DEPRECATED
#include "audit/hash/sha256_many.h"

#include <openssl/sha.h>
#include <pthread.h>
#include <time.h>

Hash sha256_one(Bytes message) {
    SHA256_CTX state;
    Hash hash;
    SHA256_Init(&state);
    SHA256_Update(&state, message.data, message.size);
    SHA256_Final(hash.data, &state);
    return hash;
}

/* The messages are padded already, so the state after them is the digest. */
static void hash_with_openssl(const PaddedMessage *messages, size_t count, size_t blocks) {
    for (size_t i = 0; i < count; i++) {
        SHA256_CTX state;
        SHA256_Init(&state);
        SHA256_Update(&state, messages[i].padded, blocks * SHA256_BLOCK_BYTES);
        for (size_t byte = 0; byte < HASH_BYTES; byte++)
            messages[i].digest->data[byte] = (uint8_t)(state.h[byte / 4] >> (24 - 8 * (byte % 4)));
    }
}

static Sha256Engine engines[5];
static size_t engine_count;

#if defined(__x86_64__) && (defined(__clang__) || __GNUC__ >= 12)
#include <cpuid.h>
#include <immintrin.h>

/* FIPS 180-4, 5.3.3 and 4.2.2 */
static const uint32_t initial_state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                          0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

#include "audit/hash/sha256_ni.h"

#define LANES 16
#define TARGET "avx512f"
#define NAMED(name) name##_avx512
#define LOW_HALVES 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define HIGH_HALVES 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#include "audit/hash/sha256_lanes.h"

#define LANES 8
#define TARGET "avx2"
#define NAMED(name) name##_avx2
#define LOW_HALVES 0, 8, 1, 9, 2, 10, 3, 11
#define HIGH_HALVES 4, 12, 5, 13, 6, 14, 7, 15
#include "audit/hash/sha256_lanes.h"

/* An engine is used only if it agrees with OpenSSL here, on this processor. */
static void offer(Sha256Engine engine) {
    const uint8_t *arbitrary = (const uint8_t *)round_constants;
    Hash digests[2][SHA256_MANY];
    PaddedMessage messages[2][SHA256_MANY];
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < SHA256_MANY; i++)
            messages[side][i] = (PaddedMessage){arbitrary + i, &digests[side][i]};
    engine(messages[0], SHA256_MANY, 3);
    hash_with_openssl(messages[1], SHA256_MANY, 3);
    if (memcmp(digests[0], digests[1], sizeof digests[0]) == 0)
        engines[engine_count++] = engine;
}

static void offer_native_engines(void) {
    unsigned leaf[4] = {0};
    if (__builtin_cpu_supports("avx512f"))
        offer(hash_with_avx512);
    if (__get_cpuid_count(7, 0, &leaf[0], &leaf[1], &leaf[2], &leaf[3]) && (leaf[1] & bit_SHA) &&
        __builtin_cpu_supports("sse4.1"))
        offer(hash_with_sha_ni);
    if (__builtin_cpu_supports("avx2"))
        offer(hash_with_avx2);
}
#else
static void offer_native_engines(void) {
}
#endif

static void find_engines(void) {
    offer_native_engines();
    engines[engine_count++] = hash_with_openssl;
}

const Sha256Engine *sha256_engines(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_engines);
    return engines;
}

static uint64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* The best of many rounds, since wide vector units take a while to wake. A round has the lengths of
 * a block's messages: as many blocks in short ones as in long ones. */
static uint64_t time_of(Sha256Engine engine) {
    enum {
        ROUNDS = 16,
        LONG_BLOCKS = 5
    };
    static const uint8_t message[LONG_BLOCKS * SHA256_BLOCK_BYTES];
    Hash digests[SHA256_MANY];
    PaddedMessage messages[SHA256_MANY];
    for (size_t i = 0; i < SHA256_MANY; i++)
        messages[i] = (PaddedMessage){message, &digests[i]};
    uint64_t best = UINT64_MAX;
    for (size_t round = 0; round < ROUNDS; round++) {
        uint64_t start = nanoseconds();
        for (size_t i = 0; i <= LONG_BLOCKS; i++)
            engine(messages, SHA256_MANY, i ? 1 : LONG_BLOCKS);
        best = min_u64(best, nanoseconds() - start);
    }
    return best;
}

static Sha256Engine best_engine;

static void choose_engine(void) {
    uint64_t best = UINT64_MAX;
    for (const Sha256Engine *engine = sha256_engines(); *engine; engine++) {
        uint64_t time = time_of(*engine);
        best_engine = time < best ? *engine : best_engine;
        best = min_u64(time, best);
    }
}

Sha256Engine sha256_best_engine(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_engine);
    return best_engine;
}
