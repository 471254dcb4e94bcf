/* Asking a ledger for its tip, its particulars and its blocks. */
#pragma once

#include "audit/tables/parties.h"
#include "cli/network/block_methods.h"
#include "cli/network/replica.h"

/* What get_blocks and query_encoded_blocks give in one reply. icrc3_get_blocks gives 100. */
enum {
    SLICE_BLOCKS = 2000
};

/* How a canister is asked for blocks. */
typedef struct {
    Principal canister;
    BlockMethod callback; /* that led to it, if that is none of the usual; else zeroed */
    BlockMethod method;
} KnownCanister;

/* For one thread. Zeroed but for the first three, it is ready. */
typedef struct {
    Replica replica;
    Principal ledger;
    const BlockFamily *family;
    bool keeps_to_standard;  /* it asks get_blocks only of a canister without icrc3_get_blocks */
    const BlockMethod *only; /* unless NULL: no other is asked, but of an archive that lacks it */
    ArchivedRanges archived; /* as the ledger gave them before the threads started */
    BlockMethod archived_by; /* in its reply to this */
    LIST(KnownCanister) known;
    bool took_shortcut;   /* some block came by get_blocks */
    uint64_t log_length;  /* as the ledger last gave it, uncertified */
    uint64_t longest;     /* that it ever gave */
    uint64_t most_blocks; /* in one request, since a reply was too large; or 0 */
} BlockSource;

/* Appends the range's records to `out`, in order. It holds at most SLICE_BLOCKS. On failure, those
 * before the first that is missing are appended. */
MUST_USE bool slice_fetch(BlockSource *source, IdRange range, Buffer *out, Error *error);
/* Asks the ledger once, and sets `source->log_length`. */
MUST_USE bool query_log_length(BlockSource *source, Error *error);

/* Asks once where the archives have this range, so that slices need not. */
MUST_USE bool query_archives(BlockSource *source, IdRange range, Error *error);

/* Sets `source->family`, by the first method for a tip that the ledger has. */
MUST_USE bool query_tip(BlockSource *source, TipReply *out, Error *error);
/* The text of balances.json. `now` is a certified time from before this call. Afterwards, a tip
 * should reach `source->longest`. */
MUST_USE bool query_balances(BlockSource *source, const Parties *parties, uint64_t now, Bytes *out,
                             Error *error);
/* A balance or, without an account, the total supply. */
MUST_USE bool query_figure(Replica *replica, const Principal *ledger, const Account *account,
                           Arena *arena, Nat *out, Error *error);
/* The certificate of its module hash and controllers, which is not yet verified. */
MUST_USE bool query_canister(Replica *replica, const Principal *canister, Bytes *certificate,
                             Error *error);
/* Leaves out whatever the ledger will not say. */
MUST_USE bool query_info(Replica *replica, const Principal *ledger, Arena *arena, LedgerInfo *out,
                         Error *error);

typedef LIST(IdRange) IdRanges;

/* One past the tip's id. `*is_big_endian` says that its index reads as LEB128 too, but is not. */
MUST_USE bool plan_end(BlockSource *source, const Tip *tip, uint64_t *end, bool *is_big_endian,
                       Error *error);
/* The last block before `time`, or 0. The times are not certified here, but no verdict trusts
 * this choice: rule 4 looks at the proven blocks. */
MUST_USE bool plan_start_before(BlockSource *source, uint64_t time, uint64_t end, uint64_t *start,
                                Error *error);
/* How many of the first `end` blocks are from before `time`. All, if they have no times. */
MUST_USE bool plan_length_at(BlockSource *source, uint64_t time, uint64_t end, uint64_t *length,
                             Error *error);
/* The parts of `wanted` that `held` lacks. */
void plan_missing(Archive *held, IdRange wanted, IdRanges *missing);
