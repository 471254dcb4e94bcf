/* A call to one of the ledger methods that leave a known block. */
#pragma once

#include "audit/model/method.h"
#include "audit/model/packed.h"

typedef struct {
    const Method *method; /* NULL if the block that it leaves is not known */
    Principal caller;
    PackedTransaction asked; /* as the caller gave it, before a ledger makes a mint or burn of it */
} Call;

static inline Transaction call_asked(const Call *call) {
    return transaction_unpack(&call->asked);
}

/* Both read the argument of `call->method` from `call->caller`, and set `call->asked`, which
 * lasts as long as the heap. */
MUST_USE bool call_read_argument(Call *call, const Node *argument, Arena *scratch, Error *error);
MUST_USE bool call_read_candid(Call *call, Bytes candid, Arena *scratch, Error *error);

/* Reads the optional time `name` of `map`. An error names the field. */
MUST_USE bool read_time_field(const Node *map, const char *name, TimeField *out, Error *error);
