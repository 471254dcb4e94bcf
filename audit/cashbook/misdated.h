/* Rows that a slip in their date, such as last year's, would take out of the audit. */
#pragma once

#include "audit/tables/skipped.h"

typedef enum {
    BEFORE_PERIOD = -1,
    IN_PERIOD,
    AFTER_PERIOD
} PeriodSide;

typedef struct {
    uint64_t line;
    uint64_t day;
    uint64_t series; /* a hash of its token and account, by which a book may be sorted */
    PeriodSide side;
    size_t place;
    bool has_movement; /* which bears its date out, or makes it a matter of cut-off */
} DatedRow;

typedef LIST(DatedRow) DatedRows;

/* The rows come in the book's order. Each that is dated outside the period, where that order says
 * otherwise, is an unchecked row. Returns how many are. */
size_t skip_misdated(const DatedRows *rows, Skipped *skipped);
