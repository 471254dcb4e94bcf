/* How the records of a log bear on the intents. */
#pragma once

#include "audit/payments/judgement.h"
#include "audit/settlement/log.h"

/* Gives each judgement its records. One whose call has changed since gets a warning instead. */
void settlements_bind(SettlementLog *log, const Journal *journal, Judgements *judgements);

/* Why the history or the journal shows that an outcome is wrong, or NULL. */
const char *settlement_conflict(const Judgement *judgement, const SettlementRecord *record);

/* Sets the judgement's `settlement` and `fate`, and reports contradicted records. */
void settlements_apply(Judgement *judgement, Findings *findings);

/* Makes it a record of this intent, with evidence if a verified archive of its ledger is at hand.
 */
void record_bind(SettlementRecord *record, const Judgement *judgement, uint64_t now);

/* Appends what the history proves, and the log does not yet hold. */
bool settlements_record_proofs(SettlementLog *log, const Judgements *judgements, uint64_t now,
                               Error *error);
