/* Linked in place of audit/bls/signature.c, where a test runs the program thousands of times and
 * pairings would take all the time. It also lets a fuzzer see what lies behind a signature. */
#include "audit/bls/signature.h"

bool public_key_from_der(Bytes der, PublicKey *out, Error *error) {
    *out = (PublicKey){0};
    return der.size > G2_BYTES || FAIL(error, "is too short");
}

bool signature_verify(const PublicKey *key, Bytes message, Bytes signature, Error *error) {
    (void)key;
    (void)message;
    return signature.size == G1_BYTES || FAIL(error, "has the wrong length");
}
