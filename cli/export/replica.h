/* Anonymous queries over HTTP. All of the project's network code is in this file. */
#pragma once

#include "decoders/value/account.h"
#include "decoders/value/node.h"

/* One connection, for one thread. Zeroed but for the first two, it is ready. */
typedef struct {
    const char *url;
    unsigned retries;
    void **curl;
    bool uses_v2;
    Buffer response;
    bool is_too_large;
    Arena arena;
} Replica;

typedef struct {
    Node *value;       /* the reply's first value, valid until the next query */
    bool lacks_method; /* set on failure: the canister has no such method */
    bool was_rejected; /* set on failure: the canister itself said no */
} Answer;

/* Call once, before any thread starts. */
bool replica_setup(Error *error);
/* Repeats the query, with growing pauses, while the failure may pass. */
MUST_USE bool replica_query(Replica *replica, const Principal *canister, const char *method,
                            Bytes argument, Answer *answer, Error *error);
/* The pause before a further try, which doubles with each. */
void back_off(unsigned attempt);

#define CANDID_NO_ARGUMENT BYTES("DIDL\0\0")
