/* A certificate: a state tree that the network, or a subnet that it delegated to, has signed. */
#pragma once

#include "audit/certificate/hash_tree.h"
#include "audit/certificate/root_key.h"
#include "audit/model/problem.h"
#include "decoders/value/account.h"

typedef struct {
    Principal subnet;
    uint64_t time;            /* of the delegation's own certificate, or 0 */
    const char *subnet_type;  /* NULL where the tree does not say */
    const char *range_layout; /* "flat" or "sharded" */
} Delegation;

/* What a valid certificate says. It borrows from the certificate's bytes and from the arena. */
typedef struct {
    Hash root_hash;
    uint64_t time;
    bool delegated;
    Delegation delegation;
    bool has_certified_data;
    Bytes certified_data; /* of the canister that it was verified for */
} Certificate;

/* True if the certificate speaks for `canister`. Otherwise adds the reason to `problems`.
 * Its age is never judged: an audit may come years later. */
MUST_USE bool certificate_verify(Bytes bytes, const RootKey *root, const Principal *canister,
                                 Arena *arena, Certificate *out, Problems *problems);

/* What lies under /canister, or NULL. This verifies nothing. */
const HashTree *certificate_canister_tree(Bytes bytes, Arena *arena);
/* How many canisters have visible certified data, and the first. This verifies nothing. */
size_t certificate_canisters(Bytes bytes, Arena *arena, Principal *first);

/* `tree` is the delegation's, already verified. Sets `delegation->range_layout`. */
MUST_USE bool canister_ranges_check(const HashTree *tree, const Principal *canister, Arena *arena,
                                    Delegation *delegation, Problems *problems);
