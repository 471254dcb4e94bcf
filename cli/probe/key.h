/* A private key, by OpenSSL. It lasts as long as the heap. No error quotes any part of one. */
#pragma once

#include "decoders/value/account.h"
#include "decoders/value/sha256.h"

enum {
    SEED_BYTES = 32
};

typedef struct {
    struct evp_pkey_st **secret;
    Bytes public_key; /* DER */
    Principal principal;
} Key;

/* Ed25519 or ECDSA, as dfx and icp export them. */
MUST_USE bool key_load(const char *path, Key *out, Error *error);
/* An Ed25519 key. */
MUST_USE bool key_from_seed(const uint8_t seed[SEED_BYTES], Key *out, Error *error);
/* The sender_sig of the request with this id. */
MUST_USE bool key_sign_request(const Key *key, const Hash *id, Bytes *out, Error *error);
