/* Whether a block that a person names can be a call's payment. */
#pragma once

#include "audit/payments/reconciliation.h"

/* Whether anything that a ledger, a slip or a payment by hand can do could make it so. A record is
 * held to this alone, so that it stays in force whatever the journal later shows. */
bool block_could_be_the_call(const Facts *call, const KeptBlock *block);
/* Why the history or the journal shows that a record is wrong, or NULL. Of `execution` it needs
 * only the rival. */
const char *record_conflict(const Reconciliation *all, const Facts *call,
                            const SettlementRecord *record);
