#include "cli/probe/key.h"

#include "decoders/io/files.h"
#include "decoders/value/fields.h"

#include <errno.h>
#include <openssl/core_names.h>
#include <openssl/pem.h>
#include <unistd.h>

#define EXPECTED "expected an Ed25519 or secp256k1 key, as `dfx identity export` prints it"

enum {
    SELF_AUTHENTICATING = 2,
    SCALAR_BYTES = 32,
    SIGNATURE_BYTES = 2 * SCALAR_BYTES,
    MOST_DER_BYTES = 128,
};

static bool openssl_failed(Error *error) {
    error_set(error, ERROR_SYSTEM, "OpenSSL cannot use the key");
    return false;
}

static void free_key(void *holder) {
    EVP_PKEY_free(*(EVP_PKEY **)holder);
}

static void start_key(Key *key) {
    *key = (Key){.secret = allocate_holder(sizeof(EVP_PKEY *), free_key)};
}

/* The principal is a hash of the public key's DER, so that must be spelled as agents spell it. */
static bool finish_key(Key *key, Error *error) {
    EVP_PKEY *secret = *key->secret;
    uint8_t der[MOST_DER_BYTES];
    uint8_t *end = der;
    if (!secret ||
        (EVP_PKEY_is_a(secret, "EC") &&
         !(EVP_PKEY_set_utf8_string_param(secret, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
                                          OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_UNCOMPRESSED) &&
           EVP_PKEY_set_utf8_string_param(secret, OSSL_PKEY_PARAM_EC_ENCODING,
                                          OSSL_PKEY_EC_ENCODING_GROUP))) ||
        i2d_PUBKEY(secret, NULL) > MOST_DER_BYTES || i2d_PUBKEY(secret, &end) <= 0)
        return openssl_failed(error);
    key->public_key = arena_copy(lasting(), bytes_of(der, (size_t)(end - der)));
    Hash hash = sha224(key->public_key);
    hash.data[SHA224_BYTES] = SELF_AUTHENTICATING;
    return principal_from_bytes(bytes_of(hash.data, SHA224_BYTES + 1), &key->principal);
}

static EVP_PKEY *ed25519_key(const uint8_t *seed) {
    return EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, seed, SEED_BYTES);
}

bool key_from_seed(const uint8_t seed[SEED_BYTES], Key *out, Error *error) {
    start_key(out);
    *out->secret = ed25519_key(seed);
    return finish_key(out, error);
}

/* dfx writes Ed25519 as PKCS #8 version 2 (RFC 5958), which OpenSSL 3.0 does not read. After the
 * sequence's two bytes of head come the version, the algorithm, and the seed in two wrappers. */
static EVP_PKEY *decode_der(Bytes der) {
    Bytes head = BYTES("\2\1\1\x30\5\6\3\x2b\x65\x70\4\x22\4\x20");
    if (der.size >= 2 + head.size + SEED_BYTES && bytes_start_with(bytes_after(der, 2), head))
        return ed25519_key(der.data + 2 + head.size);
    return d2i_AutoPrivateKey(NULL, &der.data, (long)der.size);
}

typedef struct {
    unsigned keys;
    bool is_encrypted;
} PemContent;

/* It passes over other blocks, such as the EC PARAMETERS before a secp256k1 key. */
static PemContent read_pem(Bytes text, EVP_PKEY **out) {
    PemContent content = {0};
    BIO *input = BIO_new_mem_buf(text.data, (int)text.size);
    char *name = NULL;
    char *header = NULL;
    uint8_t *der = NULL;
    long size = 0;
    while (input && PEM_read_bio(input, &name, &header, &der, &size)) {
        content.is_encrypted |= strstr(name, "ENCRYPTED") || strstr(header, "ENCRYPTED");
        if (strstr(name, "PRIVATE KEY") && !content.keys++)
            *out = decode_der(bytes_of(der, (size_t)size));
        OPENSSL_free(name);
        OPENSSL_free(header);
        OPENSSL_clear_free(der, (size_t)size);
    }
    BIO_free(input);
    return content;
}

static bool is_of_a_known_kind(const EVP_PKEY *key) {
    static const char *const curves[] = {"secp256k1", "prime256v1", NULL};
    char curve[32] = "";
    return EVP_PKEY_is_a(key, "ED25519") ||
           (EVP_PKEY_get_group_name(key, curve, sizeof curve, NULL) &&
            is_one_of(bytes_of_text(curve), curves));
}

/* The file is no input of the report, which would give its hash. */
bool key_load(const char *path, Key *out, Error *error) {
    Input input;
    /* What was given may be the key itself, so it is not repeated. */
    if (strcmp(path, "-") != 0 && access(path, R_OK) != 0)
        return FAIL(error, "cannot read the file: %s; give the path of a PEM file",
                    strerror(errno));
    start_key(out);
    bool ok = files_open_text(allocate(1, sizeof(Files)), path, NULL, NULL, &input, error) &&
              input_fill(&input, LIMIT_KEY_FILE_BYTES, error);
    PemContent content = {0};
    if (ok && input.window.size < LIMIT_KEY_FILE_BYTES)
        content = read_pem(input.window, out->secret);
    input_close(&input);
    if (!ok)
        return false;
    if (content.is_encrypted)
        return FAIL(error, "%s: the key is encrypted; " EXPECTED, path);
    if (content.keys > 1)
        return FAIL(error, "%s: it holds %u keys; give a file with one", path, content.keys);
    if (!*out->secret)
        return FAIL(error, "%s: it holds no private key in PEM; " EXPECTED, path);
    return is_of_a_known_kind(*out->secret)
               ? finish_key(out, error)
               : FAIL(error, "%s: the key is of another kind; " EXPECTED, path);
}

/* The network takes r and s side by side, and of the two s that fit only the lower. */
static bool ecdsa_plain(const EVP_PKEY *key, Bytes der, uint8_t out[SIGNATURE_BYTES]) {
    ECDSA_SIG *signature = d2i_ECDSA_SIG(NULL, &der.data, (long)der.size);
    const BIGNUM *s = signature ? ECDSA_SIG_get0_s(signature) : NULL;
    BIGNUM *other = NULL;
    bool ok = s && EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_EC_ORDER, &other) &&
              BN_sub(other, other, s) &&
              BN_bn2binpad(ECDSA_SIG_get0_r(signature), out, SCALAR_BYTES) > 0 &&
              BN_bn2binpad(BN_cmp(s, other) < 0 ? s : other, out + SCALAR_BYTES, SCALAR_BYTES) > 0;
    BN_free(other);
    ECDSA_SIG_free(signature);
    return ok;
}

bool key_sign_request(const Key *key, const Hash *id, Bytes *out, Error *error) {
    static const char separator[] = "\x0aic-request";
    uint8_t message[sizeof separator - 1 + HASH_BYTES];
    uint8_t made[MOST_DER_BYTES];
    size_t size = sizeof made;
    EVP_PKEY *secret = *key->secret;
    bool is_ecdsa = EVP_PKEY_is_a(secret, "EC");
    memcpy(message, separator, sizeof separator - 1);
    memcpy(message + sizeof separator - 1, id->data, HASH_BYTES);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool ok = context &&
              EVP_DigestSignInit(context, NULL, is_ecdsa ? EVP_sha256() : NULL, NULL, secret) > 0 &&
              EVP_DigestSign(context, made, &size, message, sizeof message) > 0 &&
              (!is_ecdsa || ecdsa_plain(secret, bytes_of(made, size), made));
    EVP_MD_CTX_free(context);
    if (!ok)
        return openssl_failed(error);
    *out = arena_copy(lasting(), bytes_of(made, SIGNATURE_BYTES));
    return true;
}
