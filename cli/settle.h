#pragma once

#include "audit/report.h"
#include "cli/options.h"

MUST_USE bool command_settle(const Arguments *arguments, const icrc3_options *options,
                             Report *report, Error *error);
/* The wall clock. It goes only into the settlement log, never into a verdict. */
uint64_t wall_time(void);
