/* SHA-256, by OpenSSL. */
#pragma once

#include "decoders/base/base.h"

enum {
    HASH_BYTES = 32,
    SHA224_BYTES = 28
};

typedef struct {
    uint8_t data[HASH_BYTES];
} Hash;

typedef struct {
    char text[2 * HASH_BYTES + 1];
} HashText;

/* A hash under way. Finishing it releases it. */
typedef struct {
    struct evp_md_ctx_st **context;
} Sha256;

Sha256 sha256_start(void);
void sha256_add(Sha256 *state, Bytes bytes);
Hash sha256_finish(Sha256 *state);
Hash sha256(Bytes bytes);
/* In the first SHA224_BYTES. */
Hash sha224(Bytes bytes);

static inline Bytes hash_bytes(const Hash *hash) {
    return bytes_of(hash->data, HASH_BYTES);
}

static inline bool hash_equal(const Hash *a, const Hash *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* False unless `bytes` has the length of a hash. */
bool hash_from_bytes(Bytes bytes, Hash *out);
/* False unless the text is a hash in hex. */
bool hash_parse(Bytes text, Hash *out);
HashText hash_text(const Hash *hash);
