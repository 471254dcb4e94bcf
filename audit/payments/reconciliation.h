/* A journal, and all that the archives and the settlement log say of it. */
#pragma once

#include "audit/payments/judgement.h"

typedef struct {
    size_t found;
    size_t absent;
    size_t ambiguous;
    size_t settled;
    size_t need_profile; /* ambiguous only for lack of a profile or window */
} Summary;

/* Zeroed before use. */
typedef struct {
    Journal journal;
    Judgements judgements;
    Summary summary;
} Reconciliation;

/* Reads the journal, and links its intents to each other. */
MUST_USE bool reconciliation_read(Reconciliation *reconciliation, Files *files, const char *path,
                                  const Ledgers *ledgers, const Settings *settings, Error *error);

/* From the verdicts, the findings, actions and summary. `general_doubt` is as for actions_decide.
 */
void reconciliation_conclude(Reconciliation *reconciliation, const char *general_doubt,
                             Findings *findings);

/* Whether two runs on one journal have the same verdicts and actions. */
bool reconciliations_agree(const Reconciliation *a, const Reconciliation *b);
