/* What the exporter asks a ledger, other than for blocks. */
#pragma once

#include "audit/archive/ledger_info.h"
#include "audit/certificate/tip.h"
#include "cli/export/replica.h"

/* Results are copied to `arena`. */
MUST_USE bool query_tip(Replica *replica, const Principal *ledger, Arena *arena, TipReply *out,
                        Error *error);
/* Leaves out whatever the ledger will not say. */
MUST_USE bool query_info(Replica *replica, const Principal *ledger, Arena *arena, LedgerInfo *out,
                         Error *error);
