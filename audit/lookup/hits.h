/* The blocks that a query found. They wait in a spool, so that any number takes little memory. */
#pragma once

#include "audit/proof/ledgers.h"

/* Zeroed, there are none. */
typedef struct {
    Spool spool;
    uint64_t found;
    uint64_t count; /* that are listed: all, or a sample */
} Hits;

MUST_USE bool hits_add(Hits *hits, const Ledger *ledger, const Block *block, Error *error);
/* Keeps those for which SHA-256 of the tip's hash, and then of the id in 8 big-endian bytes, is
 * lowest. Nobody can choose them, and anybody can draw them again. */
MUST_USE bool hits_sample(Hits *hits, uint64_t size, Error *error);

/* Zeroed but for `hits`, it is before the first. What it has read lasts until it reads again. */
typedef struct {
    const Hits *hits;
    uint64_t offset;
    const Ledger *ledger;
    Block block;
    Buffer record;
    Arena arena;
    HashBatch *hashes;
} HitCursor;

/* There must be one more. */
void hits_next(HitCursor *cursor);
