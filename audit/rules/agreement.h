/* The journal is checked against itself: each entry that says it was paid is a test of how we read
 * the journal. docs/payments.md gives the rules. */
#pragma once

#include "audit/rules/resemblance.h"
#include "audit/rules/status.h"

/* How an entry disagrees. 0 is not at all. */
enum {
    DISAGREES_IN_AMOUNT = 1 << 0,
    DISAGREES_IN_PARTY = 1 << 1,
    DISAGREES_IN_MEMO = 1 << 2,
    DISAGREES_IN_TIME = 1 << 3,
    DISAGREES_WITHOUT_BLOCK = 1 << 4,
};

/* With the proven block that is said to be its own. */
unsigned entry_disagreement(const Transaction *expected, Span flight, const Rules *rules,
                            const Block *block);
/* For one that says it was paid, names no block, and has none. */
bool missing_block_disagrees(const Intent *intent, const Rules *rules, const History *history);
/* Whether the entry shows that the log has grown since the export. */
bool entry_is_newer_than_export(const Intent *intent, const History *history);

enum {
    CALLS_THAT_SHOW_AMOUNTS = 5,
    ENTRIES_THAT_SHOW_COMPLETENESS = 100,
    BLOCKS_FOR_EACH_STRAY = 100,
};

/* Of one ledger's entries. */
typedef struct {
    size_t disagreeing;
    size_t stamped_found;
    size_t with_exact_block;   /* of their parties and amount, while they were in flight */
    size_t with_memo_in_block; /* of either kind */
} AmountTally;

bool amounts_are_shown_right(AmountTally tally);
bool memos_are_shown_right(AmountTally tally);

typedef struct {
    size_t disagreeing;
    size_t naming_blocks;
    uint64_t by_callers; /* blocks, in the journal's period */
    uint64_t strays;     /* of those: neither claimed nor some row's candidate */
} CompletenessTally;

bool is_shown_complete(CompletenessTally tally);
