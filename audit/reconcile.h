/* What reconcile and settle share. */
#pragma once

#include "audit/report.h"

/* Judges the journal against the archives, of which there may be none, and the settlement log,
 * which stays locked if it is to be written. `watched`, unless NO_BLOCK, is kept for checking. */
MUST_USE bool reconcile_all(const icrc3_options *options, bool will_write, uint64_t watched,
                            Report *report, Error *error);
