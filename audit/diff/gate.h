/* What diff --strict adds: the ledger's behaviour in the new blocks, against that in the old. */
#pragma once

#include "audit/diff/census.h"
#include "audit/diff/habits.h"

/* How the old blocks of one method depart from the standard. */
typedef struct {
    bool was_seen;
    unsigned departures;
} OldWays;

/* Zeroed but for the comparison, it is ready. */
typedef struct {
    ExportComparison *comparison;
    Replay replay;
    Findings of_old_blocks; /* which are not reported */
    FeeHabit fees;
    CollectorHabit collectors;
    OldWays ways[OPERATION_OTHER + 1][2]; /* by operation, and by whether there is a spender */
    bool has_new_stamp;
    uint64_t next_block;
} Gate;

/* Takes all of OLD's proven blocks, and then all of NEW's. */
void gate_take(Gate *gate, const Ledger *ledger, const Block *block, Side side);
/* For two ledgers that verify. */
void gate_finish(Gate *gate, const Ledger *old, const Ledger *new);
