/* Which blocks may be some call's payment, and so must be kept. It only saves memory: it may want
 * one that no rule could tie to a call, and never passes over one that a rule could. */
#pragma once

#include "audit/match/sieve.h"
#include "audit/rules/outline.h"

/* Zeroed, it wants nothing. All calls are added before the first block. */
typedef struct {
    RowSet keys;
    Sieve sieve;
    bool has_unstamped_calls;
} Wanted;

void wanted_add_call(Wanted *wanted, const Transaction *expected, const Facets *facets,
                     const Rules *rules);
bool wanted_has(Wanted *wanted, const Transaction *tx, const Facets *facets, const Rules *rules);
void wanted_free(Wanted *wanted);
