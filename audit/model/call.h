/* A call to one of the ledger methods that leave a known block. */
#pragma once

#include "audit/model/method.h"

typedef struct {
    const Method *method; /* NULL if the block that it leaves is not known */
    Principal caller;
    Transaction asked; /* as the caller gave it, before a ledger makes a mint or a burn of it */
} Call;

/* Both read the argument of `call->method` from `call->caller`, and set `call->asked`, which
 * borrows from the argument and from `arena`. */
MUST_USE bool call_read_argument(Call *call, const Node *argument, Arena *arena, Error *error);
MUST_USE bool call_read_candid(Call *call, Bytes candid, Arena *arena, Error *error);

/* Reads the optional time `name` of `map`. An error names the field. */
MUST_USE bool read_time_field(const Node *map, const char *name, TimeField *out, Error *error);
