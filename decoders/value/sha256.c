#define OPENSSL_SUPPRESS_DEPRECATED
#include "decoders/value/sha256.h"

#include "decoders/value/hex.h"

Sha256 sha256_start(void) {
    Sha256 state;
    SHA256_Init(&state);
    return state;
}

void sha256_add(Sha256 *state, Bytes bytes) {
    SHA256_Update(state, bytes.data, bytes.size);
}

Hash sha256_finish(Sha256 *state) {
    Hash hash;
    SHA256_Final(hash.data, state);
    return hash;
}

Hash sha256(Bytes bytes) {
    Sha256 state = sha256_start();
    sha256_add(&state, bytes);
    return sha256_finish(&state);
}

bool hash_from_bytes(Bytes bytes, Hash *out) {
    if (bytes.size != HASH_BYTES)
        return false;
    memcpy(out->data, bytes.data, HASH_BYTES);
    return true;
}

HashText hash_text(const Hash *hash) {
    HashText out;
    hex_encode(hash_bytes(hash), out.text);
    return out;
}
