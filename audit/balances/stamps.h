/* What deduplication promises: no stamp outside the window, and no transaction twice within it. */
#pragma once

#include "audit/findings/finding.h"
#include "decoders/base/row_set.h"

/* Holds the stamped transactions of the last one or two windows, and no more. */
typedef struct {
    const Rules *rules;
    RowSet recent;
    RowSet earlier;
    uint64_t recent_since;
} StampCheck;

void stamp_check_start(StampCheck *check, const Rules *rules);
/* False if memory ran out. */
MUST_USE bool stamp_check_block(StampCheck *check, const Block *block, Findings *findings);
void stamp_check_free(StampCheck *check);
