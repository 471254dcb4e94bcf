/* Putting the report where the user asked for it. */
#pragma once

#include "cli/options.h"
#include "reports/format.h"

/* To --output, whole or not at all and never over an input; else to standard output. */
MUST_USE bool deliver_report(const Report *report, const Format *format, const Arguments *arguments,
                             Error *error);
/* Refuses, before anything is appended to it, to write the report over the settlement log. */
MUST_USE bool check_destination(const Arguments *arguments, Error *error);
MUST_USE bool write_report_file(const Report *report, const Format *format, const char *path,
                                Error *error);
