/* What diff --strict adds: the ledger's behaviour in the new blocks, against that in the old. */
#pragma once

#include "audit/balances/replay.h"
#include "audit/diff/census.h"

/* A fee or a collector, as the last old block had it and as the first new one that differs does. */
typedef struct {
    bool is_known; /* of the old blocks */
    bool was_compared;
    bool has_changed;
} Habitual;

/* Zeroed but for the comparison, it is ready. */
typedef struct {
    ExportComparison *comparison;
    Replay replay;
    Findings of_old_blocks; /* which are not reported */
    Habitual fee_habits[2]; /* of transfers, and of approvals */
    Nat fees[2];
    Habitual collector_habit;
    AccountField collector;
    uint64_t next_block;
} Gate;

/* Takes all of OLD's proven blocks, and then all of NEW's. */
void gate_take(Gate *gate, const Ledger *ledger, const Block *block, Side side);
/* For two ledgers that verify. */
void gate_finish(Gate *gate, const Ledger *old, const Ledger *new);
