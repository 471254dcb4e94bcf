/* A journal, and all that the archives and the settlement log say of it. */
#pragma once

#include "audit/journal/entry.h"
#include "audit/payments/judgement.h"
#include "decoders/value/amount.h"

typedef struct {
    size_t found;
    size_t absent;
    size_t ambiguous;
    size_t settled;
    size_t need_profile; /* ambiguous only for lack of a profile or window */
} Summary;

typedef struct {
    size_t count;
    Amount amount; /* approvals add none */
} Total;

enum {
    TOTAL_OVERPAID = ACTION_RESEND + 1,
    TOTAL_COUNT
};

/* One ledger's payments, by their action. A payment's is that of its latest attempt. */
typedef struct {
    Principal canister;   /* empty for entries that are too faulty to name one */
    const Ledger *ledger; /* NULL if there is no archive of it */
    Total of[TOTAL_COUNT];
} PaymentTotals;

/* Zeroed before use. */
typedef struct {
    Journal journal;
    Judgements judgements;
    Summary summary;
    LIST(PaymentTotals) payments;
} Reconciliation;

/* Reads the journal, and links its intents to each other. */
MUST_USE bool reconciliation_read(Reconciliation *reconciliation, Files *files, const char *path,
                                  const JournalContext *context, Error *error);

/* From the verdicts, the findings, actions and summary. `general_doubt` is as for actions_decide.
 */
void reconciliation_conclude(Reconciliation *reconciliation, const Ledgers *ledgers,
                             const char *general_doubt, Findings *findings);
/* Over all ledgers. `which` is an action, or TOTAL_OVERPAID. */
size_t payments_counted(const Reconciliation *reconciliation, size_t which);
const char *total_name(size_t which);

/* Whether two runs on one journal have the same verdicts and actions. */
bool reconciliations_agree(const Reconciliation *a, const Reconciliation *b);
