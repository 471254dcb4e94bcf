/* Requests over HTTP. All of the project's network code is in this file.
 *
 * An error is ERROR_SYSTEM if the network gave no answer, and ERROR_INPUT if the canister's is at
 * fault. */
#pragma once

#include "decoders/value/account.h"
#include "decoders/value/node.h"

/* In place of a number of retries: as many as fit into five minutes. */
#define KEEP_TRYING UINT_MAX

/* One thing that is tried again and again. Zeroed but for `retries`, it has not failed yet. */
typedef struct {
    unsigned retries;
    unsigned failures;
    long asked_pause_ms; /* by the server, for the next pause */
    time_t first_failure;
} Patience;

/* Says why, and pauses for longer each time. False once it is time to give up. */
bool patience_wait(Patience *patience, const char *why);

/* One connection, for one thread. Zeroed but for the first two, it is ready. */
typedef struct {
    const char *url;
    unsigned retries;
    void **curl;
    bool uses_v2;
    bool is_tentative; /* a canister's own no is taken at the third try */
    Buffer response;
    bool is_too_large;
    Arena arena;
} Replica;

/* Another connection to the same place. */
static inline Replica replica_like(const Replica *other) {
    return (Replica){other->url, other->retries, .uses_v2 = other->uses_v2,
                     .is_tentative = other->is_tentative};
}

typedef struct {
    Node *value;       /* the reply's first value, valid until the next request */
    bool lacks_method; /* set on failure: the canister has no such method */
    bool was_rejected; /* set on failure: the canister itself said no */
    bool is_too_large; /* set on failure: asking for less may do */
} Answer;

/* Call once, before any thread starts. */
bool replica_setup(Error *error);

/* These three repeat the request, with growing pauses, while the failure may pass. */

/* An anonymous query. */
MUST_USE bool replica_query(Replica *replica, const Principal *canister, const char *method,
                            Bytes argument, Answer *answer, Error *error);
/* Sends an envelope to "call" or "read_state". `*response` is valid until the next request, and
 * NULL if a call was only accepted. */
MUST_USE bool replica_send(Replica *replica, const Principal *canister, const char *endpoint,
                           Bytes envelope, Node **response, Error *error);
/* The key that the network says it has, in DER. */
MUST_USE bool replica_root_key(Replica *replica, Bytes *out, Error *error);

#define CANDID_NO_ARGUMENT BYTES("DIDL\0\0")
