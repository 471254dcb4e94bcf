/* canister.cbor: the network's word on which code a canister runs, and who may replace it. */
#pragma once

#include "audit/certificate/certificate.h"

/* What the certificate does not show is unknown: it may have been pruned away. */
typedef struct {
    uint64_t time;
    bool has_module_hash;
    Hash module_hash;
    bool has_controllers;
    LIST(Principal) controllers;
} CertifiedCanister;

/* Sorted, with commas between them; or "none". */
const char *controllers_text(const Principal *controllers, size_t count);

/* Whether the file is a certificate that shows some canister's module_hash or controllers, bare or
 * in the HTTP body of read_state. If so, gives the bare one. This verifies nothing. */
bool is_canister_certificate(Bytes file, Bytes *certificate);

/* True if the certificate proves one of the two for `canister`. Otherwise adds the reason to
 * `problems`. */
MUST_USE bool canister_verify(Bytes certificate, const RootKey *root, const Principal *canister,
                              CertifiedCanister *out, Problems *problems);
