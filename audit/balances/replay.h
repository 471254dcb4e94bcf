/* Applies blocks to the books, and reports what a correct ledger never does. */
#pragma once

#include "audit/balances/books.h"
#include "audit/balances/effect.h"
#include "audit/balances/stamps.h"

/* How often a harmless oddity came up, and where first. */
typedef struct {
    uint64_t count;
    uint64_t first;
} Tally;

/* Zeroed, and then set up by replay_start. */
typedef struct {
    Books *books;
    Findings *findings;
    const LedgerInfo *info;
    FeeState fees;
    StampCheck stamps;
    Tally feeless_approvals;
    Arena scratch;
} Replay;

void replay_start(Replay *replay, const Ledger *ledger, Books *books, Findings *findings);
MUST_USE bool replay_block(Replay *replay, const Block *block, Error *error);
/* Adds the grouped warnings, and frees the replay's own memory. */
void replay_end(Replay *replay);
