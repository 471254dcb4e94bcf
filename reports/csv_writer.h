/* Cells that a spreadsheet shows as they are: none runs as a formula, and none loses a digit. */
#pragma once

#include "decoders/base/buffer.h"

/* Zeroed but for the stream, it is ready. */
typedef struct {
    FILE *stream;
    Buffer cell; /* what is being put together */
    Buffer escaped;
    bool in_row;
} CsvWriter;

/* Adds to `csv->cell`, and writes it. */
PRINTF_LIKE(2) void csv_cell(CsvWriter *csv, const char *format, ...);
void csv_end_row(CsvWriter *csv);
/* Frees its memory. */
MUST_USE bool csv_finish(CsvWriter *csv, Error *error);
