/* For a journal that claims to be complete: the blocks that its callers made, and it lacks. */
#pragma once

#include "audit/payments/judgement.h"

typedef struct {
    uint64_t id;
    Transaction tx;
} StrayBlock;

/* For one ledger. */
typedef struct {
    const Ledger *ledger;
    uint64_t period_start;
    uint64_t period_end;
    Dict callers;
    LIST(StrayBlock) strays;
    size_t most_kept;
    uint64_t not_kept;
} Unjournaled;

Unjournaled *unjournaled_start(const Ledger *ledger, const Judgements *judgements);
/* Takes a block that is no intent's original. */
void unjournaled_take(Unjournaled *unjournaled, const Block *block);
/* Needs the verdicts. */
void unjournaled_report(Unjournaled *unjournaled, const Judgements *judgements, Findings *findings);
