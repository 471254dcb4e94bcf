/* Watches the blocks go by, and collects for each call what the rules will need. */
#pragma once

#include "audit/match/call_index.h"
#include "audit/match/gas.h"
#include "audit/match/refunds.h"
#include "audit/match/search.h"
#include "audit/match/wanted.h"
#include "audit/rules/status.h"

/* A block that is to be kept, unless it turns out to be the original of the search that names it.
 */
typedef struct {
    uint64_t block;
    size_t search; /* or SIZE_MAX */
} NamedBlock;

typedef struct {
    uint64_t block;
    Hash hash;
} TxHash;

/* Made by matcher_for. All searches and names are added before the first block. */
typedef struct {
    Rules rules;
    LIST(Search) searches;
    KeptBlocks kept;
    LIST(TxHash) tx_hashes; /* of those, and of the originals; by ascending block */
    Refunds refunds;
    Gas gas;
    uint64_t first_opaque; /* or NO_BLOCK */
    Latecomer latecomer;
    Nat fee; /* that some block was charged, and better one that was kept */

    /* Only for the pass. */
    RowSet by_identity;
    Wanted wanted;
    LIST(NamedBlock) named;
    size_t next_named;
    uint64_t first_stamp;
    CallIndex stamped;
    CallIndex unstamped;
    LIST(size_t) claimants; /* the searches whose original the current block is */
    const Block *block;
    uint64_t run_start;
    Arena scratch;
} Matcher;

Matcher matcher_for(const Rules *rules);
/* The call must be mapped. The blocks that its answers name will be kept. */
void matcher_add(Matcher *matcher, Search search);
void matcher_keep(Matcher *matcher, uint64_t id);

void matcher_take(Matcher *matcher, const Block *block, ChainPlace place);
/* After the last block. */
void matcher_finish(Matcher *matcher);

Searched matcher_searched(const Matcher *matcher, const Search *search);
/* NULL if that block has none, or is neither kept nor an original. */
const Hash *matcher_tx_hash(const Matcher *matcher, uint64_t block);
