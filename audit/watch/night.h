/* One run of watch: each ledger against what the last run saw, and the journal against them all.
 *
 * The tail of an archive may only confirm what is known. If it does not verify, or if the journal
 * would raise or end an alert on it, the whole archive is read, and decides. */
#pragma once

#include "audit/settlement/log.h"
#include "audit/watch/state.h"

typedef struct {
    const LedgerEntry *entry;
    const SeenTip *last; /* or NULL */
    TailStart start;
    bool reads_all;
    const char *unreadable; /* why it stands in the run without its archive; or NULL */
    bool is_unverified;
    bool has_failed; /* it is forked or unverified */
} Watched;

typedef struct {
    /* Set by the caller. The rest starts as zero. */
    const Settings *settings;
    Ledgers *ledgers; /* empty; it gets one for each entry of the settings, in their order */
    SettlementLog *log;
    const char *journal_path; /* or NULL */
    const char *log_path;     /* or NULL */
    const char *command;
    const Principal *forgotten; /* a ledger whose last tip no longer counts, or NULL */
    uint64_t now;
    WatchState last;

    Watched *watched; /* for each of the ledgers */
    ReconciliationInput input;
    Reconciliation calls; /* zeroed if there are none */
    WatchState next;      /* its alerts are tonight's, the gravest first */
    LIST(const Alert *) ended;
} Night;

/* It fails only if the journal or the log cannot be read, or the machine fails. */
MUST_USE bool night_run(Night *night, Error *error);

/* Adds what one ledger raises by itself. Its archive has been proven. */
void night_check_ledger(const Night *night, Watched *watched, const Ledger *ledger, Alerts *alerts);
