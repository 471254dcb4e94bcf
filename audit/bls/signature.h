/* BLS signatures as the Internet Computer uses them: the basic scheme, signatures in G1. */
#pragma once

#include "audit/bls/curve.h"

#define BLS_DOMAIN "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"

/* Only the two functions below make one, so it is always in G2 and never at infinity. */
typedef struct {
    Point point;
} PublicKey;

/* Errors complete a sentence: "the key ...", "the signature ...". */
MUST_USE bool public_key_from_bytes(Bytes compressed, PublicKey *out, Error *error);
MUST_USE bool public_key_from_der(Bytes der, PublicKey *out, Error *error);
MUST_USE bool signature_verify(const PublicKey *key, Bytes message, Bytes signature, Error *error);

/* What stands before the compressed point in a key's DER. */
Bytes public_key_der_prefix(void);
