/* The jobs. Each fills a zeroed Report, which the caller frees whether or not it succeeds. A job
 * fails only if its input cannot be read; a failed verification is in the report. */
#pragma once

#include "audit/report.h"

MUST_USE bool run_verify(const icrc3_options *options, Report *report, Error *error);
/* With `record_at`, it appends what it proves to the settlement log, dated so. */
MUST_USE bool run_reconcile(const icrc3_options *options, TimeField record_at, Report *report,
                            Error *error);
/* `tree_path` may be NULL. The options must name a ledger. */
MUST_USE bool run_certificate(const icrc3_options *options, const char *path, const char *tree_path,
                              Report *report, Error *error);

/* Both take one archive. `from` may be NO_BLOCK. */
MUST_USE bool run_pack(const icrc3_options *options, const char *folder, uint64_t from,
                       Report *report, Error *error);
MUST_USE bool run_show(const icrc3_options *options, uint64_t id, Report *report, Error *error);

typedef struct {
    const char *intent;
    Ruling ruling;
    uint64_t block;     /* or NO_BLOCK */
    const char *result; /* or NULL */
    const char *reason;
    const char *by;
    uint64_t now;
} SettleRequest;

/* A refusal is a failure. The options name a journal, a log and any archives. */
MUST_USE bool run_settle(const icrc3_options *options, const SettleRequest *request, Report *report,
                         Error *error);

/* Texts are as on the command line, or NULL. */
typedef struct {
    uint64_t at_block; /* or NO_BLOCK */
    const char *at;
    const char *account;
    const char *since;
    const char *expect;
} BalancesRequest;

MUST_USE bool run_balances(const icrc3_options *options, const BalancesRequest *request,
                           Report *report, Error *error);
/* The options name two archives: OLD, then NEW. */
MUST_USE bool run_diff(const icrc3_options *options, Report *report, Error *error);
/* An archive in the options is a new export, to run the cases of its ledger against. */
MUST_USE bool run_corpus(const icrc3_options *options, const char *folder, bool updates,
                         Report *report, Error *error);

/* The first step of every job that reads archives. */
MUST_USE bool run_open(const icrc3_options *options, Report *report, Error *error);
