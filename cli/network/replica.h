/* Anonymous queries over HTTP. All of the project's network code is in this file. */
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
    bool is_tentative; /* the caller can do without an answer, so the canister's own no is soon
                          taken */
    Buffer response;
    bool is_too_large;
    Arena arena;
} Replica;

typedef struct {
    Node *value;       /* the reply's first value, valid until the next query */
    bool lacks_method; /* set on failure: the canister has no such method */
    bool was_rejected; /* set on failure: the canister itself said no */
    bool is_too_large; /* set on failure: asking for less may do */
} Answer;

/* Call once, before any thread starts. */
bool replica_setup(Error *error);
/* Repeats the query, with growing pauses, while the failure may pass. */
MUST_USE bool replica_query(Replica *replica, const Principal *canister, const char *method,
                            Bytes argument, Answer *answer, Error *error);

#define CANDID_NO_ARGUMENT BYTES("DIDL\0\0")
