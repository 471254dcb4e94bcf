/* The report formats: each a thin writer over the one Report. */
#pragma once

#include "audit/report.h"

typedef struct {
    FILE *stream;   /* the caller checks it for errors afterwards */
    unsigned width; /* of the terminal, or 0 to leave lines whole */
    bool has_colour;
} Destination;

typedef struct {
    const char *name;
    bool needs_checks; /* it cannot show a block, a new archive or a new record */
    bool (*write)(const Report *report, Destination destination, Error *error);
} Format;

/* With a NULL name, text. */
MUST_USE bool format_find(const char *name, const Format **out, Error *error);

MUST_USE bool write_text_report(const Report *report, Destination destination, Error *error);
MUST_USE bool write_json_report(const Report *report, Destination destination, Error *error);
MUST_USE bool write_junit_report(const Report *report, Destination destination, Error *error);
MUST_USE bool write_csv_report(const Report *report, Destination destination, Error *error);
MUST_USE bool write_html_report(const Report *report, Destination destination, Error *error);
