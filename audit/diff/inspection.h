/* What one ledger's blocks show of how it behaves. */
#pragma once

#include "audit/balances/replay.h"
#include "audit/diff/census.h"

/* A fee or a collector, and the blocks that have it. */
typedef struct {
    Nat fee;
    AccountField collector; /* absent if fees are burned */
    BlockTally blocks;
} Usual;

typedef struct {
    const Profile *profile;
    const char *objection; /* NULL if no proven block contradicts it */
    uint64_t block;        /* the first that does */
} ProfileFit;

/* Whether another program could read the log. */
typedef struct {
    const LogReader *reader;
    Obstacle obstacle; /* the first that stops every version, or else the first */
    uint64_t block;    /* that has it; NO_BLOCK for the tip */
} Readability;

/* Made by ledger_inspect. */
typedef struct {
    Census census; /* all blocks count as old */
    Replay replay;
    LIST(Usual) fees; /* the first LIMIT_LISTED_PER_KIND of each */
    LIST(Usual) collectors;
    uint64_t stamped;      /* blocks with a stamp that is not their own time */
    uint64_t self_stamped; /* the others that have one */
    uint64_t departing;    /* blocks with a finding */
    /* Marks of one ledger or another. */
    bool has_charged_mint_or_burn;
    bool has_btype;
    Latecomer latecomer;
    LIST(Readability) readers; /* none if verification failed, or without blocks */
    const Profile *suggestion; /* NULL unless some profile fits */
    LIST(ProfileFit) fits;     /* none if verification failed, or without blocks */
} Inspection;

MUST_USE bool ledger_inspect(Ledger *ledger, const Settings *settings, Inspection *inspection,
                             Findings *findings, Error *error);
/* Why it fits, or why it does not. */
const char *profile_evidence(const Inspection *inspection, const ProfileFit *fit);
const char *readability_reason(const Readability *readability);

/* Adds one finding for all of them. */
void report_departures(Findings *findings, const Block *block, unsigned departures);
/* Whether it is certified as ICRC-3 says. */
bool tip_is_standard(const Proof *proof);
