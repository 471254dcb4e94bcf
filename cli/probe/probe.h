/* One run of icrc3-probe. Each step adds checks to the state, and fails only if the network gives
 * no answer or the machine is at fault: what the ledger does wrong is a failed check. */
#pragma once

#include "audit/diff/state.h"
#include "audit/request/result.h"
#include "cli/network/crew.h"
#include "cli/probe/log.h"
#include "reports/views/view.h"

#define PROBE "icrc3-probe"
#define KEYS_FILE "throw-away-keys.json"

/* The network's time, which may not be this machine's. */
typedef struct {
    uint64_t certified; /* the latest that was */
    uint64_t seen_at;   /* by the monotonic clock */
} NetworkClock;

struct Probe {
    Result base;
    const char *folder;
    BlockSource source;
    Crew crew;
    NetworkClock clock;
    LedgerState state;
    LedgerInfo info;
    ProvenLog log;
};

MUST_USE bool probe_run(Result *base, Error *error);

extern const Command probe_command;

/* checks.c. A later result takes the place of an earlier one, unless that is a failure. */
PRINTF_LIKE(4)
void probe_note(Probe *probe, const char *name, ProbeCheckResult result, const char *format, ...);
/* Notes what came of a step: `passed` if it is `ok`, or else the ledger's fault. False if the error
 * is not the ledger's. */
MUST_USE bool probe_conclude(Probe *probe, const char *name, bool ok, const char *passed,
                             Error *error);
/* Fails the run's verification, and sets the error. */
void probe_distrust(Probe *probe, const Problems *problems, Error *error);
size_t probe_count(const Probe *probe, ProbeCheckResult result);
bool probe_claims(const Probe *probe, const char *standard);
const char *probe_amount(const Probe *probe, Nat amount);

void clock_note(NetworkClock *clock, uint64_t certified);
/* No later than the network's own, while that runs as fast as ours. */
uint64_t clock_now(const NetworkClock *clock);
uint64_t monotonic_time(void);
void pause_for(uint64_t duration);

/* folder.c. Locks the folder, and empties it of an earlier run, but for that run's keys. */
MUST_USE bool probe_folder_open(Probe *probe, Error *error);
/* Those of its files that make up the archive. */
MUST_USE bool probe_folder_files(const Probe *probe, Paths *out, Error *error);
const char *probe_path(const Probe *probe, const char *name);

/* endpoints.c. Asks each query method of the standards that the ledger claims. */
MUST_USE bool check_endpoints(Probe *probe, Error *error);
/* Records and saves the module hash and controllers, or if it has, holds the ledger to them. */
MUST_USE bool check_module(Probe *probe, Error *error);

/* agreement.c. Holds each method for blocks to the proven log, as far as it has not yet. */
MUST_USE bool check_block_methods(Probe *probe, Error *error);

/* holdings.c. Holds the supply, balances and allowances to the replay. */
MUST_USE bool check_holdings(Probe *probe, Error *error);
/* Likewise what the canaries move and no scenario names: the supply, and the balances of `funder`
 * and the fee collector. On a quiet ledger, they are the first calls that a new module executes. */
MUST_USE bool check_holdings_after_calls(Probe *probe, const Principal *funder, Error *error);
