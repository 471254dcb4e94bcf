/* The network's key: the one thing that is trusted, and so never taken from an archive. */
#pragma once

#include "audit/bls/signature.h"
#include "decoders/io/files.h"

typedef struct {
    PublicKey key;
    Hash fingerprint; /* SHA-256 of its DER */
    bool is_mainnet;
} RootKey;

/* Reads DER, or DER in hex. With a NULL `path`, gives mainnet's key. */
MUST_USE bool root_key_load(Files *files, const char *path, RootKey *out, Error *error);
/* The same from memory. An error calls it `name`. */
MUST_USE bool root_key_read(Bytes content, const char *name, RootKey *out, Error *error);
