/* Which records of a settlement log are in force for each intent. */
#pragma once

#include "audit/payments/reconciliation.h"
#include "audit/settlement/log.h"
#include "audit/settlement/place.h"

/* Gives each intent its records. One whose call has changed since gets a warning instead. */
MUST_USE bool records_bind(ReconciliationInput *input, SettlementLog *log, Error *error);
/* With no record yet. */
RecordsToPlace records_to_place(const ReconciliationInput *input);
/* Takes a further record of the intent into account, after those that it has. */
void records_add(ReconciliationInput *input, const Intent *intent, const SettlementRecord *record);
/* Drops the decisions that this one would supersede. */
void records_supersede(ReconciliationInput *input, const Intent *intent,
                       const SettlementRecord *record);
/* NULL if it has none. */
const Records *records_of(const ReconciliationInput *input, const Intent *intent);

/* Whether the record still speaks of the call: a `failed` does not once there is a further send. */
bool record_covers(const SettlementRecord *record, const Intent *intent);
/* What they say of its blocks, for its search. NULL if there are none. */
const Rulings *records_as_rulings(const Records *records);
