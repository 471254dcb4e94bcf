#pragma once

#include "audit/report.h"
#include "cli/early_hashes.h"

/* Lists and hashes the inputs, and spells out the commands. `early` may be NULL. */
MUST_USE bool describe_provenance(const Usage *usage, const Arguments *arguments,
                                  EarlyHashes *early, Report *report, Error *error);
