/* The verdict on one call. docs/verdicts.md numbers the rules; the first that applies decides. */
#pragma once

#include "audit/match/delivery.h"
#include "audit/match/matcher.h"

typedef enum {
    STATUS_UNREADABLE, /* first, so that a verdict never made is a doubt */
    STATUS_NOT_YET,
    STATUS_FOUND,
    STATUS_ABSENT,
} Status;

typedef struct {
    TimeField at;
    bool by_tip_block; /* else by the ledger's certified time */
} Clock;

typedef struct {
    Status status;
    int rule;
    const char *reason;     /* why, for every status */
    const char *remedy;     /* what would decide an ambiguous call */
    uint64_t block;         /* found: the lowest original */
    const char *closed_by;  /* absent */
    Clock clock;            /* absent and not_yet */
    TimeField open_until;   /* not_yet: stamp + window, where a window is known */
    const Suspect *suspect; /* rule 3; it belongs to the search */
    bool relies_on_floor;
    bool can_still_land;
    bool needs_profile; /* only the lack of a profile or window keeps it from being absent */
} Verdict;

/* Rule 1, for a call that cannot be looked for. */
Verdict verdict_unsearchable(const char *reason, const char *remedy);
/* Why rule 1 applies to a call that was read whole; false if it can be looked for. */
bool call_is_unsearchable(const Call *call, Verdict *out);
/* Rules 2 to 10. Texts go into `arena`. */
Verdict verdict_of(const Matcher *matcher, const Search *search, const Delivery *delivery,
                   const History *history, Arena *arena);

const char *status_name(Status status);

static inline bool status_is_ambiguous(Status status) {
    return status == STATUS_UNREADABLE || status == STATUS_NOT_YET;
}
