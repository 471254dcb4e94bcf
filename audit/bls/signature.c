#include "audit/bls/signature.h"

#include "audit/bls/pairing.h"

/* An RFC 5480 SubjectPublicKeyInfo, with the identifiers of the interface specification. */
Bytes public_key_der_prefix(void) {
    static const char prefix[] =
        "\x30\x81\x82\x30\x1d"                                         /* two sequences */
        "\x06\x0d\x2b\x06\x01\x04\x01\x82\xdc\x7c\x05\x03\x01\x02\x01" /* 1.3.6.1.4.1.44668.5.3.1.2.1
                                                                        */
        "\x06\x0c\x2b\x06\x01\x04\x01\x82\xdc\x7c\x05\x03\x02\x01" /* 1.3.6.1.4.1.44668.5.3.2.1 */
        "\x03\x61\x00";                                            /* a bit string of 96 bytes */
    return bytes_of(prefix, sizeof prefix - 1);
}

bool public_key_from_bytes(Bytes compressed, PublicKey *out, Error *error) {
    return g2_decompress(compressed, &out->point, error);
}

bool public_key_from_der(Bytes der, PublicKey *out, Error *error) {
    Bytes prefix = public_key_der_prefix();
    if (der.size != prefix.size + G2_BYTES || !bytes_start_with(der, prefix))
        return FAIL(error, "is not the %zu bytes of DER that hold a BLS12-381 key",
                    prefix.size + G2_BYTES);
    return public_key_from_bytes(bytes_after(der, prefix.size), out, error);
}

bool signature_verify(const PublicKey *key, Bytes message, Bytes signature, Error *error) {
    Point point;
    if (!g1_decompress(signature, &point, error))
        return false;
    Point hashed = hash_to_g1(message, bytes_of_text(BLS_DOMAIN));
    return pairings_are_equal(point, g2_generator(), hashed, key->point) ||
           FAIL(error, "does not verify");
}
