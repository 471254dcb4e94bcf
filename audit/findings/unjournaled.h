/* For a journal that claims to be complete: the blocks that its callers made, and it lacks. */
#pragma once

#include "audit/findings/finding.h"

typedef struct {
    uint64_t id;
    Transaction tx;
} StrayBlock;

/* For one ledger. Zeroed before unjournaled_start. */
typedef struct {
    const Ledger *ledger;
    uint64_t period_start;
    uint64_t period_end;
    Dict callers;
    Dict
        unstamped; /* how many calls without a stamp each pattern of block has left to explain it */
    LIST(StrayBlock) strays;
    size_t most_kept;
    uint64_t not_kept;
    Arena arena;
} Unjournaled;

MUST_USE bool unjournaled_start(Unjournaled *unjournaled, const Ledger *ledger,
                                const Judgements *judgements, Error *error);
/* Takes a block that is no intent's original. */
MUST_USE bool unjournaled_take(Unjournaled *unjournaled, const Block *block, Error *error);
/* Needs the verdicts. */
void unjournaled_report(Unjournaled *unjournaled, const Judgements *judgements, Findings *findings);
void unjournaled_free(Unjournaled *unjournaled);
