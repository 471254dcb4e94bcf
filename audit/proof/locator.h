/* Finds the ids of blocks by their hashes, and the hashes of blocks by their ids, in one pass. */
#pragma once

#include "audit/proof/ledgers.h"

typedef struct {
    RowSet by_hash;
    RowSet by_id;
    const History *history;
} Locator;

Locator locator_start(void);
void locator_want_id_of(Locator *locator, const Hash *hash);
void locator_want_hash_of(Locator *locator, uint64_t id);
bool locator_is_idle(const Locator *locator);

/* Proves the ledger anew. */
MUST_USE bool locator_run(Locator *locator, Ledger *ledger, const Settings *settings, Error *error);

/* NO_BLOCK, or NULL, unless that was wanted and the block is proven. The hash lasts. */
uint64_t locator_id_of(const Locator *locator, const Hash *hash);
const Hash *locator_hash_of(const Locator *locator, uint64_t id);

void locator_free(Locator *locator);
