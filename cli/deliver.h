/* Putting the report where the user asked for it. */
#pragma once

#include "cli/options.h"
#include "reports/format.h"

/* To --output, whole or not at all and never over an input; else to standard output. */
MUST_USE bool deliver_report(const Report *report, const Format *format, const Arguments *arguments,
                             Error *error);
