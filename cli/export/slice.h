/* Fetching one short range of blocks, from the ledger and whichever archives it points to. */
#pragma once

#include "audit/archive/coverage.h"
#include "cli/export/replica.h"

/* What DFINITY's icrc3_get_blocks gives in one reply. Its get_blocks gives more, but one size
 * serves both. */
enum {
    SLICE_BLOCKS = 100
};

/* For one thread. Zeroed but for the replica and the ledger, it is ready. */
typedef struct {
    Replica replica;
    Principal ledger;
    LIST(Principal) predate_icrc3; /* canisters known to have only get_blocks */
    uint64_t log_length;           /* as the ledger last gave it, uncertified */
} BlockSource;

/* Appends the range's records to `out`, in order. It holds at most SLICE_BLOCKS. */
MUST_USE bool slice_fetch(BlockSource *source, IdRange range, Buffer *out, Error *error);
/* Asks the ledger once, and sets `source->log_length`. */
MUST_USE bool query_log_length(BlockSource *source, Error *error);
void block_source_close(BlockSource *source);
