/* Requests as the interface specification has them. All last as long as their arena. */
#pragma once

#include "audit/hash/value_hash.h"
#include "decoders/value/account.h"
#include "decoders/value/timestamp.h"

/* Replicas refuse an expiry that is more than five minutes away. */
#define REQUEST_LIFETIME (3 * MINUTE)

extern const Principal anonymous_principal;

typedef struct {
    const Principal *canister;
    const char *method;
    Bytes argument;
} Invocation;

/* `type` is "query" or "call". Each has a nonce, since a boundary node answers equal queries from
 * its cache, and a replica takes equal calls for one. */
MUST_USE bool content_to_invoke(const char *type, Invocation invocation, const Principal *sender,
                                uint64_t expiry, Arena *arena, Node **out, Error *error);
Node *content_to_read_state(const Principal *sender, uint64_t expiry, Arena *arena);
void content_add_path(Node *content, const Bytes *labels, size_t count, Arena *arena);

/* The key and the signature are empty for the anonymous sender. */
Bytes envelope_of(const Node *content, Bytes public_key, Bytes signature, Arena *arena);
