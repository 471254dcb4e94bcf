/* What the table of known ledgers adds to an archive. */
#pragma once

#include "audit/proof/ledgers.h"

/* Sets `known` and `namesake`, and fills in what ledger.json leaves out. Fails on other decimals.
 */
MUST_USE bool ledger_recognise(Ledger *ledger, const Settings *settings, Error *error);
/* These two are for once its rules are set. */
bool ledger_has_known_minter(const Ledger *ledger);
void ledger_warn_if_unlike_known(Ledger *ledger);
