/* A command, and what the results of all commands have in common. */
#pragma once

#include "audit/books/company.h"
#include "audit/include/icrc3_audit.h"
#include "audit/payments/reconciliation.h"
#include "audit/request/request.h"
#include "audit/settlement/log.h"

typedef struct {
    const char *role; /* "archive", "journal" and so on */
    const InputFile *file;
} Source;

typedef struct Command Command;

/* Each command's own type of result starts with this. It lasts as long as the heap. */
typedef struct {
    const Command *command;
    const Request *request;
    Files *files;
    Settings settings;
    Ledgers ledgers;
    SettlementLog log; /* without a path, if none was given */
    Findings findings;
    LIST(Source) sources;
    LIST(const char *) assumptions;
    bool has_many_keys;     /* its parts do not all rest on the settings' root key */
    bool has_other_failure; /* of verification: not in its ledgers or its log */
    bool needs_attention;
    bool leaves_work; /* for the reader, although the exit code may be 0 */
} Result;

struct Command {
    Usage usage;
    size_t result_size;
    /* It fails only if the input cannot be read: a failed verification is a result. */
    bool (*run)(Result *result, Error *error);
    /* What it stages says that the report was made, and so must wait for that. */
    bool reports_first;
};

/* What the command would write is only staged in `files`. */
MUST_USE bool command_run(const Command *command, const Request *request, Files *files,
                          Result **out, Error *error);

MUST_USE bool result_open_ledgers(Result *result, Error *error);
/* Does nothing unless the request names a log. */
MUST_USE bool result_open_log(Result *result, bool for_writing, Error *error);

bool result_failed_verification(const Result *result);
icrc3_outcome result_outcome(const Result *result);

static inline bool result_is_verified(const Result *result) {
    return !result->settings.uncertified && !result_failed_verification(result);
}

/* The root key and the ledgers' honesty. It comes first. */
void assume_trust(Result *result);
void assume_for_verdicts(Result *result, const Reconciliation *calls);
void assume_for_replay(Result *result);
/* Says what is uncertified in how the ledgers are described. */
void assume_for_parties(Result *result);
/* That the accounts which it calls ours are. */
void assume_register(Result *result);
void assume_for_company(Result *result, const Company *company);
void assume_skipped(Result *result, const Skipped *skipped);
/* NULL if no archive of its ledger is known. */
const History *history_of_finding(const Result *result, const Finding *finding);
