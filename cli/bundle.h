/* reconcile --bundle: the reports, with the least evidence that gives them again. */
#pragma once

#include "audit/report.h"
#include "cli/options.h"

MUST_USE bool bundle_write(const Usage *usage, const Arguments *arguments, const Report *report,
                           Error *error);
