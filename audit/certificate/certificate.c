#include "audit/certificate/certificate.h"

#include "decoders/cbor/cbor.h"
#include "decoders/value/leb128.h"
#include "decoders/value/timestamp.h"

/* As in DFINITY's JavaScript agent, with the certificate's time in place of the clock. */
#define OLDEST_DELEGATION (30 * DAY)

typedef struct {
    const HashTree *tree;
    Bytes signature;
    bool delegated;
    Bytes subnet_id;
    Bytes inner;
} Envelope;

static bool read_blob(const Node *map, const char *name, Bytes *out, Error *error) {
    const Node *field = node_field(map, name);
    if (!node_is(field, NODE_BLOB))
        return FAIL(error, "%s is %s, not bytes", name, node_kind_name(field));
    *out = field->bytes;
    return true;
}

static bool check_map(const Node *node, Error *error) {
    return node_is(node, NODE_MAP) ? node_check_unique_fields(node, error)
                                   : FAIL_EXPECTED(error, "a CBOR map", node);
}

static bool parse_envelope(Bytes bytes, Arena *arena, Envelope *out, Error *error) {
    Node *map = NULL;
    *out = (Envelope){0};
    if (!cbor_parse(bytes, arena, &map, error) || !check_map(map, error) ||
        !read_blob(map, "signature", &out->signature, error))
        return false;
    if (!hash_tree_read(node_field(map, "tree"), arena, &out->tree, error))
        return FAIL_AT(error, "tree");
    const Node *delegation = node_field(map, "delegation");
    out->delegated = delegation && delegation->kind != NODE_NULL; /* Rust's agent writes null */
    return !out->delegated ||
           (check_map(delegation, error) &&
            read_blob(delegation, "subnet_id", &out->subnet_id, error) &&
            read_blob(delegation, "certificate", &out->inner, error)) ||
           FAIL_AT(error, "delegation");
}

static bool is_signed_by(const Envelope *envelope, const PublicKey *key, Error *error) {
    static const char separator[] = "\x0d"
                                    "ic-state-root";
    uint8_t message[sizeof separator - 1 + HASH_BYTES];
    memcpy(message, separator, sizeof separator - 1);
    memcpy(message + sizeof separator - 1, envelope->tree->hash.data, HASH_BYTES);
    return signature_verify(key, bytes_of(message, sizeof message), envelope->signature, error);
}

static bool check_root_signature(const Envelope *envelope, ProblemKind kind, const RootKey *root,
                                 Problems *problems) {
    Error cause;
    return is_signed_by(envelope, &root->key, &cause) ||
           REFUSE(problems, kind, "the %s's signature %s, checked against %s",
                  kind == PROBLEM_BAD_SIGNATURE ? "certificate" : "delegation", cause.message,
                  root->is_mainnet
                      ? "mainnet's root key; for another network, give its key with --root-key"
                      : "the root key given with --root-key");
}

static bool read_time(const HashTree *tree, uint64_t *time) {
    Bytes leaf;
    return hash_tree_leaf(tree, "time", &leaf) && leb128_to_u64(leaf, time);
}

static bool verify_delegation(const Envelope *outer, const RootKey *root, const Principal *canister,
                              Arena *arena, Delegation *out, Problems *problems) {
    Envelope inner;
    Error cause;
    if (!parse_envelope(outer->inner, arena, &inner, &cause))
        return REFUSE_FOR(problems, PROBLEM_MALFORMED_CERTIFICATE,
                          "the delegation's certificate is malformed", &cause);
    if (inner.delegated)
        return REFUSE(problems, PROBLEM_NESTED_DELEGATION,
                      "the delegation is nested: it has a delegation of its own, but only the root "
                      "key may delegate");
    if (!check_root_signature(&inner, PROBLEM_BAD_DELEGATION_SIGNATURE, root, problems))
        return false;
    if (!principal_from_bytes(outer->subnet_id, &out->subnet))
        return REFUSE(problems, PROBLEM_BAD_DELEGATION,
                      "the delegation's subnet id is not a principal");

    PrincipalText name = principal_text(&out->subnet);
    const HashTree *subnet =
        hash_tree_child(hash_tree_child(inner.tree, bytes_of_text("subnet")), outer->subnet_id);
    Bytes leaf;
    PublicKey key;
    if (!hash_tree_leaf(subnet, "public_key", &leaf))
        return REFUSE(problems, PROBLEM_BAD_DELEGATION,
                      "the delegation shows no public key for subnet %s", name.text);
    if (!public_key_from_der(leaf, &key, &cause))
        return REFUSE(problems, PROBLEM_BAD_DELEGATION, "the delegated key of subnet %s %s",
                      name.text, cause.message);
    if (!canister_ranges_check(inner.tree, canister, arena, out, problems))
        return false;
    if (!is_signed_by(outer, &key, &cause))
        return REFUSE(problems, PROBLEM_BAD_SIGNATURE,
                      "the certificate's signature %s, checked against the key of subnet %s",
                      cause.message, name.text);

    if (hash_tree_leaf(subnet, "type", &leaf))
        out->subnet_type = arena_text(arena, leaf);
    /* Anyone can prune the time away, so a delegation without one must not pass. */
    return read_time(inner.tree, &out->time) ||
           REFUSE(problems, PROBLEM_STALE_DELEGATION,
                  "the delegation shows no /time, so it may be of any age");
}

static bool check_delegation_age(const Certificate *certificate, Problems *problems) {
    uint64_t age = time_minus(certificate->time, certificate->delegation.time);
    return age <= OLDEST_DELEGATION ||
           REFUSE(problems, PROBLEM_STALE_DELEGATION,
                  "the delegation is %s older than the certificate, and the limit is 30 days: "
                  "subnet %s may have lost its key or this canister since; export again",
                  duration_text(age / SECOND * SECOND).text,
                  principal_text(&certificate->delegation.subnet).text);
}

static const HashTree *canisters_of(const HashTree *tree) {
    return hash_tree_child(tree, bytes_of_text("canister"));
}

bool certificate_verify(Bytes bytes, const RootKey *root, const Principal *canister, Arena *arena,
                        Certificate *out, Problems *problems) {
    Envelope envelope;
    Error cause;
    *out = (Certificate){0};
    if (!parse_envelope(bytes, arena, &envelope, &cause))
        return REFUSE_FOR(problems, PROBLEM_MALFORMED_CERTIFICATE, "the certificate is malformed",
                          &cause);
    Certificate certificate = {.root_hash = envelope.tree->hash, .delegated = envelope.delegated};
    if (envelope.delegated
            ? !verify_delegation(&envelope, root, canister, arena, &certificate.delegation,
                                 problems)
            : !check_root_signature(&envelope, PROBLEM_BAD_SIGNATURE, root, problems))
        return false;
    if (!read_time(envelope.tree, &certificate.time))
        return REFUSE(problems, PROBLEM_MALFORMED_CERTIFICATE,
                      "the certificate shows no /time that is one LEB128 number of 64 bits");
    if (certificate.delegated && !check_delegation_age(&certificate, problems))
        return false;
    const HashTree *state = hash_tree_child(canisters_of(envelope.tree), principal_bytes(canister));
    certificate.has_certified_data =
        hash_tree_leaf(state, "certified_data", &certificate.certified_data);
    *out = certificate;
    return true;
}

const HashTree *certificate_canister_tree(Bytes bytes, Arena *arena) {
    Envelope envelope;
    Error fault; /* certificate_verify reports it */
    return parse_envelope(bytes, arena, &envelope, &fault) ? canisters_of(envelope.tree) : NULL;
}

size_t certificate_canisters(Bytes bytes, Arena *arena, Principal *first) {
    const HashTree *canisters = certificate_canister_tree(bytes, arena);
    size_t count = 0;
    for (const HashTree *item = canisters ? canisters->first : NULL; item; item = item->next) {
        Bytes data;
        Principal canister;
        if (item->kind == TREE_LABELED && hash_tree_leaf(item->left, "certified_data", &data) &&
            principal_from_bytes(item->bytes, &canister) && count++ == 0)
            *first = canister;
    }
    return count;
}
