/* Beside a call that executed: what may be the same payment again. */
#pragma once

#include "audit/match/outline_index.h"
#include "audit/payments/reconciliation.h"

/* Sets its `resembling`, and finds possible_repeat. */
void find_repeats_of(Reconciliation *all, Facts *call, OutlineIndex *unexplained);
/* possibly_paid_twice. */
void find_second_payments(Reconciliation *all, const LedgerFacts *ledger);
