/* From what the searches found for one call, to what its facts hold of that. */
#pragma once

#include "audit/payments/reconciliation.h"

typedef struct {
    uint64_t block;
    TimeField time;
    Resemblance rule; /* none, for a lookalike */
    bool is_unexplained;
    bool has_the_memo;
    uint64_t distance; /* from the call; set by resembling_of */
} ResemblingBlock;

typedef LIST(ResemblingBlock) ResemblingBlocks;

/* Leaves the blocks in order, the nearest first, each once and no more than `most`. */
Resembling resembling_of(const Facts *call, ResemblingBlocks *blocks, size_t most);
/* The finding possible_repeat, if any of those is unexplained. */
void report_possible_repeat(const Facts *call, const ResemblingBlocks *blocks, Findings *findings);
