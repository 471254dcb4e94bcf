/* Records that rest on an archive. */
#pragma once

#include "audit/payments/reconciliation.h"
#include "audit/settlement/log.h"

/* Gives the record its time, and the evidence of the archive, which may be NULL. */
void record_witness(SettlementRecord *record, const Ledger *archive, uint64_t now);
/* Makes it a record of this call, with evidence if a verified archive of its ledger is at hand. */
void record_bind(SettlementRecord *record, const Facts *call, uint64_t now);
/* Appends what the history proves, and the log does not yet hold. */
MUST_USE bool record_proofs(SettlementLog *log, const Reconciliation *all, uint64_t now,
                            Error *error);
/* Appends records that are bound, and gives each its block's hash first where that is needed. */
MUST_USE bool records_append(SettlementLog *log, const ReconciliationInput *input,
                             SettlementRecord *records, size_t count, Error *error);
