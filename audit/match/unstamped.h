/* The calls without a stamp, and the blocks that are still free for them. No block carries such a
 * call's identity, so which block is whose is worked out after the pass. */
#pragma once

#include "audit/match/matcher.h"
#include "audit/match/timeline.h"
#include "audit/rules/candidate.h"

typedef struct {
    Search *search;
    UnstampedCall call;
    uint64_t accounts; /* a hash of them all, with the operation and the amount */
    Bytes memo;
    size_t open_sends; /* that may have executed, in a block that is not known */
    bool is_decided;   /* a person has named its block */
} UnstampedSearch;

/* Equal calls that have fewer blocks between them. */
typedef struct {
    LIST(const Search *) calls;
    BlockIds blocks;
} Shortfall;

typedef struct {
    Matcher *matcher;
    const History *history;
    LIST(UnstampedSearch) calls;
    Timeline free_blocks; /* of KeptBlock; some have been claimed since */
    LIST(Shortfall) shortfalls;
} Candidates;

UnstampedSearch unstamped_search(Search *search, const Rules *rules);
Likeness unstamped_likeness(const UnstampedSearch *call, const Rules *rules,
                            const KeptBlock *block);
/* Whether it is a candidate that one of the call's open sends could have made. */
bool unstamped_could_send(const UnstampedSearch *call, const Rules *rules, const KeptBlock *block);
bool unstamped_lacks_block(const UnstampedSearch *call);
void unstamped_claim(UnstampedSearch *call, KeptBlock *block);
void unstamped_set_lookalike(UnstampedSearch *call, const KeptBlock *block, Likeness likeness);

/* For `free_blocks`: all of the call's candidates within the span. */
TimelineQuery query_for_candidates(const UnstampedSearch *call, Span span);

enum {
    MOST_LOOKALIKE_QUERIES = 4
};

/* And those that together reach every other lookalike. Returns their number. */
size_t queries_for_lookalikes(const UnstampedSearch *call, const Rules *rules,
                              TimelineQuery queries[MOST_LOOKALIKE_QUERIES]);
