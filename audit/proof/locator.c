#include "audit/proof/locator.h"

typedef struct {
    Hash hash;
    uint64_t id; /* or NO_BLOCK */
} ByHash;

typedef struct {
    uint64_t id;
    const Hash *hash; /* or NULL */
} ById;

Locator locator_start(void) {
    return (Locator){.by_hash = {.key_size = sizeof(Hash), .row_size = sizeof(ByHash)},
                     .by_id = {.key_size = sizeof(uint64_t), .row_size = sizeof(ById)}};
}

void locator_want_id_of(Locator *locator, const Hash *hash) {
    ((ByHash *)row_set_obtain(&locator->by_hash, hash))->id = NO_BLOCK;
}

void locator_want_hash_of(Locator *locator, uint64_t id) {
    row_set_obtain(&locator->by_id, &id);
}

bool locator_is_idle(const Locator *locator) {
    return !locator->by_hash.count && !locator->by_id.count;
}

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    (void)place;
    (void)error;
    Locator *locator = context;
    ByHash *by_hash = row_set_find(&locator->by_hash, &block->hash);
    ById *by_id = row_set_find(&locator->by_id, &block->id);
    if (by_hash)
        by_hash->id = block->id;
    if (by_id)
        by_id->hash = LASTING_COPY(block->hash);
    return true;
}

bool locator_run(Locator *locator, Ledger *ledger, const Settings *settings, Error *error) {
    ledger->proof = (Proof){0};
    locator->history = &ledger->proof.history;
    return ledger_prove(ledger, settings, &(BlockConsumer){take_block, .context = locator}, error);
}

uint64_t locator_id_of(const Locator *locator, const Hash *hash) {
    const ByHash *found = row_set_find(&locator->by_hash, hash);
    return found && history_proves(locator->history, found->id) ? found->id : NO_BLOCK;
}

const Hash *locator_hash_of(const Locator *locator, uint64_t id) {
    const ById *found = row_set_find(&locator->by_id, &id);
    return found && history_proves(locator->history, id) ? found->hash : NULL;
}

void locator_free(Locator *locator) {
    row_set_clear(&locator->by_hash);
    row_set_clear(&locator->by_id);
}
