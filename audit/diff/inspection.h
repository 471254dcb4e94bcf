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

/* Made by ledger_inspect. */
typedef struct {
    Census census; /* all blocks count as old */
    Replay replay;
    LIST(Usual) fees; /* the first LIMIT_LISTED_PER_KIND of each */
    LIST(Usual) collectors;
    uint64_t stamped; /* blocks with a stamp that is not their own time */
    Latecomer latecomer;
    LIST(ProfileFit) fits; /* none if verification failed, or without blocks */
} Inspection;

MUST_USE bool ledger_inspect(Ledger *ledger, const Settings *settings, Inspection *inspection,
                             Findings *findings, Error *error);
/* Why it fits, or why it does not. */
const char *profile_evidence(const Inspection *inspection, const ProfileFit *fit);
