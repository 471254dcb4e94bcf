/* The commands of icrc3-audit. */
#pragma once

#include "audit/report.h"
#include "cli/options.h"

typedef struct {
    const Usage *usage;
    bool (*run)(const Arguments *arguments, const icrc3_options *options, Report *report,
                Error *error);
    bool has_no_checks; /* so it reports only as text or JSON */
} Command;

/* Ends with one that has no usage. */
extern const Command commands[];
