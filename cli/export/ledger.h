/* Asking a ledger for its tip, its particulars and its blocks. */
#pragma once

#include "audit/archive/archive.h"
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

/* Results are copied to `arena`. */
MUST_USE bool query_tip(Replica *replica, const Principal *ledger, Arena *arena, TipReply *out,
                        Error *error);
/* Leaves out whatever the ledger will not say. */
MUST_USE bool query_info(Replica *replica, const Principal *ledger, Arena *arena, LedgerInfo *out,
                         Error *error);

/* Fetching many blocks into files, with several requests in flight. */
typedef LIST(IdRange) IdRanges;

/* Fetches the ranges from the ledger and replica of `like`, showing progress on standard error.
 * What it has written stays in `folder` on failure, so that another run can go on from there. */
MUST_USE bool download(const BlockSource *like, const IdRanges *ranges, const char *folder,
                       Error *error);

/* One past the tip's id. `*is_big_endian` says that its index reads as LEB128 too, but is not. */
MUST_USE bool plan_end(BlockSource *source, const Tip *tip, uint64_t *end, bool *is_big_endian,
                       Error *error);
/* The last block before `time`, or 0. The times are not certified here, but no verdict trusts
 * this choice: rule 4 looks at the proven blocks. */
MUST_USE bool plan_start_before(BlockSource *source, uint64_t time, uint64_t end, uint64_t *start,
                                Error *error);
/* The parts of `wanted` that `held` lacks. */
void plan_missing(Archive *held, IdRange wanted, IdRanges *missing);
