/* How the records of a log bear on the intents. */
#pragma once

#include "audit/payments/judgement.h"
#include "audit/settlement/log.h"

/* Gives each judgement its records. One whose call has changed since gets a warning instead. */
void settlements_bind(SettlementLog *log, const Journal *journal, Judgements *judgements);

/* Takes a further record of the judgement's intent into account, after those that it has. */
void settlement_add(Judgement *judgement, SettlementRecord *record);
/* Drops the decisions that this one would supersede. */
void settlement_supersede(Judgement *judgement, const SettlementRecord *record);
/* Whether the record still speaks of the call: a `failed` does not once there is a further send. */
bool settlement_covers(const SettlementRecord *record, const Intent *intent);
/* The last decision that gives an outcome and covers the call, else such a proof, else NULL. */
const SettlementRecord *settlement_of(const Judgement *judgement);
/* Whether anything that a ledger or a slip can do to a call could make it this block. */
bool block_could_be_the_call(const Judgement *judgement, const Block *block);

/* Why the history or the journal shows that an outcome is wrong, or NULL. */
const char *settlement_conflict(const Judgement *judgement, const SettlementRecord *record);

/* From the verdicts, sets each `fate`, and reports contradicted records. */
void settlements_apply(Judgements *judgements, Findings *findings);

/* Makes it a record of this intent, with evidence if a verified archive of its ledger is at hand.
 */
void record_bind(SettlementRecord *record, const Judgement *judgement, uint64_t now);

/* Appends what the history proves, and the log does not yet hold. */
bool settlements_record_proofs(SettlementLog *log, const Judgements *judgements, uint64_t now,
                               Error *error);
