/* The report formats: each a thin writer over the one Report. */
#pragma once

#include "audit/report.h"

#include <stdio.h>

typedef struct {
    FILE *stream;   /* the caller checks it for errors afterwards */
    unsigned width; /* of the terminal, or 0 to leave lines whole */
} Destination;

typedef struct {
    const char *name;
    bool (*write)(const Report *report, Destination destination, Error *error);
} Format;

/* With a NULL name, text. */
MUST_USE bool format_find(const char *name, const Format **out, Error *error);

MUST_USE bool write_text_report(const Report *report, Destination destination, Error *error);
MUST_USE bool write_json_report(const Report *report, Destination destination, Error *error);
MUST_USE bool write_junit_report(const Report *report, Destination destination, Error *error);
