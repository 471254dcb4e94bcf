/* Canaries: real calls, which show what the ledger does and what it then writes in its log. */
#pragma once

#include "cli/probe/purse.h"
#include "cli/probe/scenario.h"

/* ICRC-1: what every ledger should take. */
enum {
    STANDARD_MEMO_BYTES = 32
};

/* From corpora/scenarios, up to one without a name. */
typedef struct {
    const char *name;
    const unsigned char *text;
} BuiltInScenario;

extern const BuiltInScenario built_in_scenarios[];

typedef struct {
    Purse purse;
    bool is_wanted;
    LIST(Scenario) scenarios;
} Canaries;

/* Reads the identity and the scenarios that the request names. */
MUST_USE bool canaries_prepare(Canaries *canaries, Probe *probe, Error *error);
/* Once the fee is known, and before anything is changed. Fails if they must not be sent. */
MUST_USE bool canaries_approve(Canaries *canaries, Error *error);
/* `obstacle` is why none may be sent, or NULL. */
MUST_USE bool canaries_run(Canaries *canaries, const char *obstacle, Error *error);

/* play.c: one scenario on one ledger. */
typedef struct Play Play;

/* Why this ledger cannot run it, or NULL. */
const char *scenario_obstacle(const Scenario *scenario, const Purse *purse);
Play *play_new(const Scenario *scenario, Purse *purse);
/* Goes on to the scenario's end, and notes its check; or, unless it `may_wait`, to a wait. */
MUST_USE bool play_on(Play *play, bool may_wait, Error *error);

/* limits.c. What each of the two can need, if the ledger checks funds first. */
Nat measuring_funds(Nat fee);
MUST_USE bool measure_limits(Purse *purse, Error *error);

/* receipts.c. Extends the log, and holds its new blocks to the answers. */
MUST_USE bool check_receipts(Purse *purse, Error *error);
