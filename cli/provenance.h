#pragma once

#include "audit/report.h"
#include "cli/options.h"

/* Lists and hashes the inputs, and spells out the commands. */
MUST_USE bool describe_provenance(const Usage *usage, const Arguments *arguments, Report *report,
                                  Error *error);
