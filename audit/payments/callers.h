/* What one ledger's blocks show of the journal's own accounts: whether a payer is there at all, and
 * which blocks its callers made that it lacks. */
#pragma once

#include "audit/payments/reconciliation.h"
#include "audit/rules/agreement.h"

typedef struct {
    const LedgerFacts *ledger;
    RowSet payers; /* of the entries whose ledger only an option names */

    RowSet callers; /* empty, unless the journal is or may be complete */
    Span period;
    uint64_t made; /* blocks by them, in that period */
    size_t room;   /* for those that are kept for no other reason */
    uint64_t not_kept;
} Callers;

Callers callers_of(const Reconciliation *all, const LedgerFacts *ledger);
/* After the matcher has taken the block. */
void callers_take(Callers *callers, Matcher *matcher, const Block *block, ChainPlace place);

bool callers_know_payer(const Callers *callers, const Facts *call);
/* Once the answers and the decisions have claimed their blocks. */
CompletenessTally callers_tally(const Callers *callers, const Reconciliation *all,
                                const Matcher *matcher);
/* For a complete journal, once there are verdicts: the finding `unjournaled`. */
void callers_report(const Callers *callers, Reconciliation *all, const Matcher *matcher);
