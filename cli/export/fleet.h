/* Several exports at once, so that a ledger that is down delays no other. */
#pragma once

#include "cli/export/export.h"

/* Each prints what came of it. A failed verification outranks any other failure. */
MUST_USE bool fleet_export(const ExportRequest *requests, size_t count, icrc3_outcome *outcome,
                           Error *error);
