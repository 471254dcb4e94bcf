#include "decoders/value/sha256.h"

#include "decoders/value/text.h"

#include <openssl/err.h>
#include <openssl/evp.h>

/* Hashing has no other way to fail. */
static void check(int succeeded) {
    if (succeeded)
        return;
    ERR_clear_error();
    out_of_memory();
}

/* Looking it up takes longer than hashing a short message, so that is done once. */
static const EVP_MD *fetch_once(EVP_MD *_Atomic *fetched, const char *name) {
    if (!*fetched)
        *fetched = EVP_MD_fetch(NULL, name, NULL);
    check(*fetched != NULL);
    return *fetched;
}

static const EVP_MD *algorithm(void) {
    static EVP_MD *_Atomic fetched;
    return fetch_once(&fetched, "SHA256");
}

static void close_context(void *context) {
    EVP_MD_CTX_free(*(EVP_MD_CTX **)context);
}

Sha256 sha256_start(void) {
    Sha256 state = {allocate_holder(sizeof(EVP_MD_CTX *), close_context)};
    *state.context = EVP_MD_CTX_new();
    check(*state.context && EVP_DigestInit_ex(*state.context, algorithm(), NULL));
    return state;
}

void sha256_add(Sha256 *state, Bytes bytes) {
    check(EVP_DigestUpdate(*state->context, bytes.data, bytes.size));
}

Hash sha256_finish(Sha256 *state) {
    Hash hash;
    check(EVP_DigestFinal_ex(*state->context, hash.data, NULL));
    release(state->context);
    return hash;
}

Hash sha256(Bytes bytes) {
    Hash hash;
    check(EVP_Digest(bytes.data, bytes.size, hash.data, NULL, algorithm(), NULL));
    return hash;
}

Hash sha224(Bytes bytes) {
    static EVP_MD *_Atomic fetched;
    Hash hash = {0};
    check(
        EVP_Digest(bytes.data, bytes.size, hash.data, NULL, fetch_once(&fetched, "SHA224"), NULL));
    return hash;
}

bool hash_from_bytes(Bytes bytes, Hash *out) {
    if (bytes.size != HASH_BYTES)
        return false;
    memcpy(out->data, bytes.data, HASH_BYTES);
    return true;
}

bool hash_parse(Bytes text, Hash *out) {
    Arena scratch = {0};
    Bytes bytes;
    Error is_not;
    bool is_hash = text.size >= 2 * sizeof *out && hex_decode(text, &scratch, &bytes, &is_not) &&
                   hash_from_bytes(bytes, out);
    arena_free(&scratch);
    return is_hash;
}

HashText hash_text(const Hash *hash) {
    HashText out;
    hex_encode(hash_bytes(hash), out.text);
    return out;
}
