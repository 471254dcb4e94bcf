/* The status of one call, by the ten rules of docs/verdicts.md. */
#pragma once

#include "audit/rules/delivery.h"
#include "audit/rules/likeness.h"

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
    GROUND_LOOKALIKE,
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
    GROUND_NEVER_SENT,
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

/* What a pass over the blocks showed of one call. Each id may be NO_BLOCK. */
typedef struct {
    uint64_t floor;
    uint64_t original; /* the lowest */
    uint64_t original_above_tip;
    const Lookalike *lookalike; /* or NULL */
    uint64_t first_opaque;      /* whichever call it may concern */
    Latecomer latecomer;        /* likewise */
} Searched;

/* All that the rules look at. */
typedef struct {
    const Call *call;
    const char *fault; /* of its entry in the journal, or NULL */
    const Principal *ledger;
    bool archive_lacks_name;
    /* The rest is set only for a call that was looked for. */
    const Searched *blocks;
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
    unsigned rule;              /* its number in the manual, for reports alone */
    uint64_t block;             /* found: the lowest original */
    Clock clock;                /* absent and not_yet */
    TimeField open_until;       /* not_yet: the time that the clock must pass, if that is known */
    const Lookalike *lookalike; /* rule 3 */
    bool is_above_tip;          /* a block that is not yet proven may be it */
    bool lacks_coverage;        /* the archive cannot show that the call is not in the log */
    bool rests_on_coverage;     /* it shows that, and an archive that started later might not */
    bool relies_on_floor;
    bool can_still_land; /* or, if it is found, land again */
    bool needs_profile;  /* only the lack of a profile or window keeps it from being absent */
} Verdict;

static inline bool status_is_ambiguous(Status status) {
    return status == STATUS_UNREADABLE || status == STATUS_NOT_YET;
}

/* The first rule that applies decides. */
Verdict verdict_of(const Case *c);

/* Whether the window is known, and no proven block of the journal's time has outlasted it. */
bool window_is_trusted(const Rules *rules, Latecomer latecomer);
/* Whether the archive starts at block 0, or has a block from before this time. */
bool archive_reaches_back(const Rules *rules, const History *history, uint64_t time);
/* A profile's word that the ledger records stamps holds only once some proven block has one. */
bool stamps_are_in_doubt(const Rules *rules, const History *history);
