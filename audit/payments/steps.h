/* The steps by which reconcile() gathers the facts, in their order. Each sets the part that it
 * names, and reads only what the steps before it have set. */
#pragma once

#include "audit/payments/reconciliation.h"

/* `verdict`, and `disagreement` and `payer_is_known` of `entry`; for the calls of one archive. */
MUST_USE bool gather_verdicts(Reconciliation *all, size_t archive, const BlockIds *pending,
                              Error *error);
/* The same, for the calls of which there is no archive. */
void gather_verdicts_without_archive(Reconciliation *all);
/* `payment`, with its attempts and any clash. */
void gather_payments(Reconciliation *all);
/* `execution`. Finds settlement_contradicted and block_shared. */
void gather_executions(Reconciliation *all);
/* `execution.arrival`. Finds reimbursed and not_notified. */
void gather_arrivals(Reconciliation *all);
/* `entry.is_contradicted`. Finds journal_contradiction, but for entries that disagree. */
void gather_contradictions(Reconciliation *all);
/* `undoing`. Finds recovery_mismatch. */
void gather_recoveries(Reconciliation *all);
/* The rest of each payment. Finds key_conflict. */
void gather_key_conflicts(Reconciliation *all);
/* The rest of the ledger's facts, and `entry.owns_memo`. */
void gather_journal_traits(Reconciliation *all, LedgerFacts *ledger);
/* `resembling`. Finds possible_repeat, possible_retry and possibly_paid_twice. */
void gather_resemblances(Reconciliation *all, const LedgerFacts *ledger);

/* The ledger's `cause`. Finds journal_contradiction for the entries that disagree. */
void explain_disagreements(Reconciliation *all, LedgerFacts *ledger);
/* executed_twice, paid_twice and resent_while_unknown. */
void find_double_payments(Reconciliation *all);
/* `execution.refund_is_accepted`, once the findings are held against the log. */
void gather_accepted_refunds(Reconciliation *all);

/* After the rules have judged. */
void group_questions(Reconciliation *all);
void sum_up_payments(Reconciliation *all);
