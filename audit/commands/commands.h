/* Each command, and the type of its result. Only corpus, which runs the others, is apart. */
#pragma once

#include "audit/cashbook/cash_book.h"
#include "audit/certificate/request_status.h"
#include "audit/decisions/decision.h"
#include "audit/diff/inspection.h"
#include "audit/lookup/hits.h"
#include "audit/procedures/procedures.h"
#include "audit/request/result.h"
#include "audit/watch/night.h"

typedef struct {
    Result base;
    ReconciliationInput input;
    Reconciliation calls;
    LIST(const Judgement *) listed; /* all of them, but for --only */
} ReconcileResult;

extern const Command reconcile_command;

/* Reads the archives, of which there may be none, the journal and the settlement log. */
MUST_USE bool reconcile_open(Result *base, ReconciliationInput *input, bool will_write,
                             Error *error);

typedef struct {
    Result base;
    ReconciliationInput input;
    Decisions decisions; /* none if verification failed, so that none is appended */
} SettleResult;

extern const Command settle_command;

/* Reports print this for a reason that only the reader knows. settle refuses it. */
#define REASON_PLACEHOLDER "say how you know"

typedef struct {
    Result base;
    Period period;              /* that was asked for */
    Hits hits;                  /* none if verification failed */
    bool is_complete;           /* the archives hold all that was asked for, and it could be read */
    LIST(const char *) caveats; /* sentences on what the search could not see */
} FindResult;

extern const Command find_command;

/* Its result is a plain Result. */
extern const Command verify_command;

typedef struct {
    Result base;
    Tip tip;      /* its certificate is set if that is valid, and the rest with `has_tip` */
    bool has_tip; /* a hash tree was given too, and holds */
    CertifiedCanister canister;
    RequestStatuses requests; /* none unless the certificate is valid */
    Problems problems;
    Problems warnings;
} CertificateResult;

extern const Command certificate_command;

typedef struct {
    Result base;
    uint64_t id;
    Block *block; /* NULL if an archive that fails verification lacks it */
    bool is_proven;
} ShowResult;

extern const Command show_command;

/* The folder is written unless verification failed. */
typedef struct {
    Result base;
    Packed packed;
} PackResult;

extern const Command pack_command;

/* The file is written unless verification failed. */
typedef struct {
    Result base;
    ReceiptFile receipt;
} ReceiptResult;

extern const Command receipt_command;

typedef struct {
    Result base;
    Books *books;    /* NULL if verification failed, since what was replayed is then not proven */
    Skipped skipped; /* of the claims */
} BalancesResult;

extern const Command balances_command;

typedef struct {
    Result base;
    Period period;
    LIST(Company) companies; /* one for each ledger; none if verification failed */
    BalanceClaims opening;
    BalanceClaims closing;
    Differences differences;
    CashBook cash_book;
    Procedures procedures;
    Skipped skipped;        /* of all the files */
    bool lacks_subaccounts; /* an owner was named, and a ledger logs only identifiers */
    Parties unseen;         /* those of --owner and --account that no archive shows */
    bool is_complete;       /* the effect of every block is known, and every row adds up */
} BooksResult;

extern const Command books_command;

typedef struct {
    Result base;
    Inspection inspection;
} InspectResult;

extern const Command inspect_command;

/* Its two ledgers are OLD and NEW. */
typedef struct {
    Result base;
    ExportComparison comparison;
} DiffResult;

extern const Command diff_command;

typedef struct {
    Result base;
    Night night;
} WatchResult;

extern const Command watch_command;
