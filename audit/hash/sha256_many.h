/* SHA-256 of many short messages at once. One message is a chain of dependent steps that leaves
 * most of a processor idle; independent messages fill it. */
#pragma once

#include "decoders/value/sha256.h"

enum {
    SHA256_BLOCK_BYTES = 64,
    SHA256_MANY = 16
};

typedef struct {
    const uint8_t *padded; /* as FIPS 180-4, 5.1.1 has it */
    Hash *digest;
} PaddedMessage;

/* Hashes `count` messages, each of `blocks` blocks. To fill its lanes it may hash further ones, up
 * to the next multiple of SHA256_MANY. */
typedef void (*Sha256Engine)(const PaddedMessage *messages, size_t count, size_t blocks);

/* Those that this processor can run, and then NULL. The last is OpenSSL. */
const Sha256Engine *sha256_engines(void);

/* By a short measurement, since processors with the same instructions differ in which is faster. */
Sha256Engine sha256_best_engine(void);

/* One message in the hot loop, where EVP would take several times as long to start as to hash. */
Hash sha256_one(Bytes message);
