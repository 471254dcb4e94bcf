/* Which folders and files the exporter may take for its own. */
#pragma once

#include "audit/archive/archive.h"

#define BALANCES_FILE "balances.json"

/* The folder, which holds `kept`, is empty or an export of `ledger`, and nothing in its ledger.json
 * would be lost by writing that anew. */
MUST_USE bool ownership_check_folder(const char *folder, const Archive *kept,
                                     const Principal *ledger, Error *error);
/* It has no balances.json, or one that an export of `ledger` wrote. */
MUST_USE bool ownership_check_balances(const char *folder, const Principal *ledger, Error *error);
