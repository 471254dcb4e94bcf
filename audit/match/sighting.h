/* The blocks that are kept for after the pass: those that are no stamped call's original, and
 * have the parties of some call, or the payee and amount of one without a stamp. */
#pragma once

#include "audit/family/family.h"
#include "audit/match/call_index.h"
#include "audit/model/profile.h"

/* A call or a block, as far as it takes to say that one may be the other. */
typedef struct {
    uint64_t parties; /* a hash of its operation, and its paying and receiving account */
    Nat amount;
    Nat fee;
    Bytes memo;     /* empty if it has none */
    TimeField time; /* a block's own; a call's stamp, else its first sending */
    TimeField stamp;
} Outline;

typedef struct {
    uint64_t id;
    Outline outline;
    const Transaction *tx;   /* only if it may be a call without a stamp */
    const void *claimed_by;  /* the owner of a search, once an answer, a rule or a person says so */
    bool is_interchangeable; /* it went to one of several calls that could each have sent it */
    bool is_contested;       /* it is the lookalike of a stamped call */
} Sighting;

/* By ascending id. */
typedef LIST(Sighting) Sightings;

/* Approvals are one operation, and all else another. Subaccounts count if the ledger logs them. */
uint64_t parties_key(const Facets *facets, const Rules *rules);
/* It borrows from the block. */
Outline outline_of_block(const Block *block, const Facets *facets, const Rules *rules);

/* The index of the first whose id is at least this. */
size_t sightings_from(const Sightings *sightings, uint64_t id);
/* NULL if that block was not kept. */
Sighting *sightings_find(const Sightings *sightings, uint64_t id);
