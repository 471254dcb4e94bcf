/* The formats that need nothing but a presenter's calls, a table or a checklist. */
#pragma once

#include "reports/model/checklist.h"
#include "reports/model/presenter.h"

/* A report for a terminal or a text file. All text passes through here, and is escaped here. */
typedef struct {
    FILE *stream;   /* the caller checks it for errors afterwards */
    unsigned width; /* of the terminal, or 0 to leave lines whole */
    bool has_colour;
    bool is_brief; /* as in brief.h */
} Destination;

Presenter *text_presenter(Destination destination);

/* A table whose cells a spreadsheet shows as they are: none runs as a formula, and none loses a
 * digit. */
void csv_write_table(FILE *stream, const Table *table);

/* Whether each part of a workbook that was just written is complete. */
MUST_USE bool xlsx_is_whole(Input *zip, Error *error);

void junit_write(FILE *stream, const Result *result, const Checklist *checks);

/* A sample of a gauge. Its texts are our own, and need no escape. */
typedef struct {
    const char *name;
    const char *help;
    const char *labels; /* as they stand between the braces; or empty */
    uint64_t value;
} Metric;

/* Those of one name are together. */
typedef LIST(Metric) Metrics;

void openmetrics_write(FILE *stream, const Metrics *metrics);

/* As character data, or as an attribute's value. */
void markup_text(FILE *stream, const char *text);

/* `before` and `after` are markup from the source. */
void markup_between(FILE *stream, const char *before, const char *text, const char *after);
