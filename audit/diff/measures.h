/* What two probes measured of one ledger, side by side. */
#pragma once

#include "audit/diff/comparison.h"
#include "audit/diff/state.h"

typedef struct {
    const char *name; /* in state.json */
    const char *kind; /* of the change */
    const char *subject;
    const char *metadata_key; /* under which the ledger states it too, or NULL */
} Measure;

/* A side that did not measure it is NULL. */
void measure_compare(const Measure *measure, const char *before, const char *now,
                     ExportComparison *comparison);
/* Only OLD has it. That fails, since NEW can be probed again; OLD cannot. */
void measure_is_missing(const char *name, const char *subject, const char *advice,
                        ExportComparison *comparison);
/* All but the module and the controllers, which the network certifies. */
void measures_compare(const LedgerState *old, const LedgerState *new, ExportComparison *comparison);
