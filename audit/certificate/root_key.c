#include "audit/certificate/root_key.h"

#include "decoders/value/text.h"

/* As in DFINITY's Rust and JavaScript agents. The principal derived from it is the root subnet's
 * id in the interface specification, tdb26-jop6k-...-eqe. */
static const char mainnet_der[] =
    "308182301d060d2b0601040182dc7c0503010201060c2b0601040182dc7c05030201036100"
    "814c0e6ec71fab583b08bd81373c255c3c371b2e84863c98a4f1e08b74235d14"
    "fb5d9c0cd546d9685f913a0c0b2cc5341583bf4b4392e467db96d65b9bb4cb71"
    "7112f8472e0d5a4d14505ffd7484b01291091c5f87b98883463f98091a0baaae";

/* Hex may be wrapped over lines. Anything that is not hex is left for the DER check. */
static Bytes undo_hex(Bytes content) {
    Buffer digits = {0};
    for (size_t i = 0; i < content.size; i++)
        if (!is_space(content.data[i]))
            buffer_append_byte(&digits, content.data[i]);
    Error not_hex;
    Bytes der;
    if (!hex_decode(buffer_bytes(&digits), lasting(), &der, &not_hex))
        der = content;

    return der;
}

bool root_key_read(Bytes content, const char *name, RootKey *out, Error *error) {
    Bytes der = undo_hex(content);
    Error cause;
    if (!public_key_from_der(der, &out->key, &cause))
        return FAIL(error, "%s: the root key %s; give the network's key as DER or hex", name,
                    cause.message);
    out->fingerprint = sha256(der);
    out->is_mainnet = bytes_equal(der, undo_hex(bytes_of_text(mainnet_der)));
    return true;
}

bool root_key_load(Files *files, const char *path, RootKey *out, Error *error) {
    Bytes content = bytes_of_text(mainnet_der);
    return (!path || files_read_small(files, path, &content, error)) &&
           root_key_read(content, path ? path : "mainnet", out, error);
}
