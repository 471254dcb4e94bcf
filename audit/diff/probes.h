/* What diff --strict adds where icrc3-probe made the archives: state.json against state.json. */
#pragma once

#include "audit/diff/comparison.h"
#include "audit/diff/state.h"

typedef LIST(LedgerState) LedgerStates;

/* Zeroed, and then set up by probes_read. */
typedef struct {
    LedgerStates given[2];  /* in OLD and NEW, of whatever tip */
    const LedgerState *old; /* the one that belongs to its archive, or NULL */
    const LedgerState *new;
} Probes;

MUST_USE bool probes_read(const Ledgers *pair, Probes *probes, Error *error);
/* Wide enough for both ledgers, if both were probed. One that only OLD has fails as not_measured.
 */
TimeField probes_window(const Probes *probes);
/* Sets `old` and `new`, once both archives are proven. */
void probes_choose(Probes *probes, const Ledgers *pair, ExportComparison *comparison);
/* Also compares what the archives' canister.cbor certify. */
MUST_USE bool probes_compare(const Probes *probes, const Ledgers *pair,
                             ExportComparison *comparison, Error *error);

static inline bool probes_ran_canaries(const Probes *probes) {
    return probes->old && probes->new && probes->old->ran_canaries && probes->new->ran_canaries;
}
