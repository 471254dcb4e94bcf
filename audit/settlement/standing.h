/* How the records of a log bear on the intents. */
#pragma once

#include "audit/report.h"

/* Gives each judgement its records. One whose call has changed since gets a warning instead. */
MUST_USE bool settlements_bind(Report *report, Error *error);
/* Why the history or the journal shows that an outcome is wrong, or NULL. */
const char *settlement_conflict(const Judgement *judgement, const SettlementRecord *record,
                                Arena *arena);
/* Sets each judgement's `settlement` and `fate`, and reports contradicted records. */
void settlements_apply(Report *report);
/* A record of this intent, with its evidence if a verified archive of its ledger is at hand. */
MUST_USE bool record_start(const Judgement *judgement, uint64_t now, SettlementRecord *out,
                           Error *error);
/* Appends what the history proves, and the log does not yet hold. */
MUST_USE bool settlements_record_proofs(Report *report, uint64_t now, bool *outrun, Error *error);
