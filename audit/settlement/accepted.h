/* Holds a run's findings against those that the log accepts. */
#pragma once

#include "audit/model/finding.h"
#include "audit/proof/ledgers.h"
#include "audit/settlement/record.h"

/* Gives each finding its id, and resolves those that were accepted and have not grown. */
void findings_accept(Findings *findings, const Ledgers *ledgers, const SettlementRecords *accepted);
/* The finding as it is now. It must have its id. */
Acceptance acceptance_of(const Finding *finding, const Ledgers *ledgers);
