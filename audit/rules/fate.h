/* What became of a call, and what that means for its payment. */
#pragma once

#include "audit/rules/facts.h"

/* `settlement` is the record that gives its outcome, if nothing contradicts that; else NULL. */
Fate fate_of(const Intent *intent, const Verdict *verdict, const SettlementRecord *settlement);
/* Whether a later export is all that its unknown fate needs. */
bool only_waits(const Facts *call);
/* Whether it disagrees with its block, and no person has settled that. */
bool still_disagrees(const Facts *call);
Attempts attempts_summed(const Payment *payment);

/* Nobody retries what they know was paid. After this time, an attempt under the key of this one is
 * another payment's. */
uint64_t key_is_spent_after(const Facts *attempt);
