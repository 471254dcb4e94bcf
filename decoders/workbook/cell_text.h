/* A stored value, as the text that a table would have. */
#pragma once

#include "decoders/base/base.h"

enum {
    NUMBER_CELL_DIGITS = 15 /* what a spreadsheet keeps of a number */
};

/* What a cell's number format says that it is. Nothing else of a format changes the value. */
typedef enum {
    SHOWS_NUMBER,
    SHOWS_PERCENT,
    SHOWS_DAY,
    SHOWS_CLOCK, /* with or without the day */
} Shows;

Shows shows_by_format_id(uint64_t id);
Shows shows_by_format_code(const char *code);

/* Appends a decimal with no exponent, a percentage, or a date such as 2026-10-31 13:00:00. False if
 * `stored` is no finite number. */
MUST_USE bool number_cell_append(Buffer *out, Bytes stored, Shows shows, bool counts_from_1904);
/* The same for a date that is stored as ISO 8601. */
void date_cell_append(Buffer *out, Bytes stored, Shows shows);
/* Undoes escapes such as _x000D_. */
void text_cell_append(Buffer *out, Bytes stored);
