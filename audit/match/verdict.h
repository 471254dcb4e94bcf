/* The verdict on one call. */
#pragma once

#include "audit/match/delivery.h"
#include "audit/match/matcher.h"

typedef enum {
    STATUS_UNREADABLE, /* first, so that a verdict never made is a doubt */
    STATUS_NOT_YET,
    STATUS_FOUND,
    STATUS_ABSENT,
} Status;

/* What a rule found. Each ground has one status and one wording. */
typedef enum {
    GROUND_NONE,
    GROUND_FAULTY_ENTRY,
    GROUND_UNMAPPED_METHOD,
    GROUND_NO_STAMP,
    GROUND_NO_ARCHIVE,
    GROUND_ORIGINAL,
    GROUND_SUSPECT,
    GROUND_UNVERIFIED,
    GROUND_LATE_GENESIS,
    GROUND_UNDATED_GENESIS,
    GROUND_IDS_IN_DOUBT,
    GROUND_STARTS_ABOVE_FLOOR,
    GROUND_ANSWER_IS_WRONG,
    GROUND_ANSWER_IS_NEWER,
    GROUND_ORIGINAL_ABOVE_TIP,
    GROUND_FLOOR_IS_NEWER,
    GROUND_FLOOR_IS_WRONG,
    GROUND_REFUSED,
    GROUND_TOO_OLD,
    GROUND_WINDOW_PASSED,
    GROUND_INGRESS_EXPIRED,
    GROUND_LIFETIME_PASSED,
    GROUND_NEVER_CLOSES,
    GROUND_SENDS_OPEN,
    GROUND_WINDOW_CONTRADICTED,
    GROUND_NO_WINDOW,
    GROUND_WINDOW_OPEN,
} Ground;

/* All that the rules look at. */
typedef struct {
    const Call *call;
    const char *fault; /* of its entry in the journal, or NULL */
    const Principal *ledger;
    bool archive_lacks_name;
    /* The rest is set only for a call that was looked for. */
    const Search *search;
    const Matcher *matcher;
    const Rules *rules;
    const History *history;
    Delivery delivery;
} Case;

typedef struct {
    TimeField at;
    bool by_tip_block; /* else by the ledger's certified time */
} Clock;

typedef struct {
    Status status;
    Ground ground;
    unsigned rule;          /* its number in the manual, for reports alone */
    const char *reason;     /* why, for every status */
    const char *remedy;     /* what would decide an ambiguous call */
    uint64_t block;         /* found: the lowest original */
    const char *closed_by;  /* absent */
    Clock clock;            /* absent and not_yet */
    TimeField open_until;   /* not_yet: the time that the clock must pass, if that is known */
    const Suspect *suspect; /* it belongs to the search */
    bool lacks_coverage;    /* the archive cannot show that the call is not in the log */
    bool rests_on_coverage; /* it shows that, and an archive that started later might not */
    bool relies_on_floor;
    bool can_still_land; /* or, if it is found, land again */
    bool needs_profile;  /* only the lack of a profile or window keeps it from being absent */
} Verdict;

/* A verdict with only its status and its words, which last as long as the heap. */
Verdict verdict_on_ground(const Case *c, Ground ground);
const char *status_name(Status status);

static inline bool status_is_ambiguous(Status status) {
    return status == STATUS_UNREADABLE || status == STATUS_NOT_YET;
}

/* The ten rules of docs/verdicts.md. The first that applies decides. */
Verdict verdict_of(const Case *c);
