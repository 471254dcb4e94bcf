/* The blocks that are kept for after the pass: those that an answer or a decision names, and those
 * that are no stamped call's original but may be some call's payment. */
#pragma once

#include "audit/family/family.h"
#include "audit/journal/intent.h"
#include "audit/rules/outline.h"

typedef struct {
    uint64_t id;
    TimeField time;
    PackedTransaction tx;
    const Intent *claimed_by; /* once its stamp, an answer, a rule or a person says so */
    bool is_stamped_original;
    bool is_interchangeable; /* a rule gave it to one call, but an equal one may have sent it */
    bool is_contested;       /* it is the lookalike of a stamped call */
    bool is_in_flight;       /* it is a candidate that some call could have sent */
    bool is_by_caller;       /* of the journal, in its period */
} KeptBlock;

/* By ascending id. */
typedef LIST(KeptBlock) KeptBlocks;

static inline bool kept_is_last(const KeptBlocks *kept, uint64_t id) {
    return kept->count && kept->items[kept->count - 1].id == id;
}

/* It may be the last one again. The result is valid until the next is added. */
KeptBlock *kept_add(KeptBlocks *kept, const Block *block);
/* NULL if that block was not kept. */
KeptBlock *kept_find(const KeptBlocks *kept, uint64_t id);

/* With its id, time and transaction alone. */
Block kept_block(const KeptBlock *kept);
Outline kept_outline(const KeptBlock *kept, const Rules *rules);
