/* In a complete journal, each candidate was made by some send, and no send made two. A call
 * executed if the blocks cannot all be shared out without it. That is bipartite matching. */
#pragma once

#include "audit/match/unstamped.h"

/* Equal calls that were in flight together, by their start; and the blocks up to their ends. */
typedef struct {
    UnstampedSearch *calls;
    size_t call_count;
    LIST(KeptBlock *) blocks;
} EqualCalls;

/* Sets `owners[i]` to a call that block i can be given to, or to NULL. Every call that it names
 * gets a block in every way of sharing them out. */
void equal_calls_share(const EqualCalls *equal, const Rules *rules, UnstampedSearch **owners);
