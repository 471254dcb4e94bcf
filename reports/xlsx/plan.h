/* A table's columns as a sheet has them, which takes a look at all its rows. */
#pragma once

#include "reports/xlsx/tab.h"

/* That a spreadsheet keeps of a number. */
enum {
    EXACT_DIGITS = 15
};

/* What a sheet's column holds of the table's. */
typedef enum {
    PIECE_VALUE,
    PIECE_NAME,         /* of an account; or the account, if it has none */
    PIECE_BASE_UNITS,   /* as text */
    PIECE_UNIT,         /* of amounts in several, where no other column says which */
    PIECE_FIRST_DIGITS, /* of an amount that is too long for one number */
    PIECE_LAST_DIGITS,
} Piece;

typedef struct {
    size_t source;
    Piece piece;
    const char *header;
    size_t width;
    size_t least; /* to which wrapping can bring the width */
    unsigned decimals;
    bool is_number;
    bool is_spare;  /* it repeats another, or is for programs */
    bool is_hash;   /* which paper can do without */
    bool is_folded; /* so that the rest fit a page */
} SheetColumn;

typedef struct {
    SheetColumn columns[2 * MOST_COLUMNS];
    lxw_col_t count;
    lxw_col_t place[MOST_COLUMNS]; /* of each of the table's columns */
    unsigned decimals;             /* that its amounts need */
    unsigned last_digits;          /* of those, in a column of their own */
    bool is_workpaper;
    bool has_formulas;
    bool has_times;
    bool fits; /* across one page */
} SheetPlan;

SheetPlan plan_sheet(const Table *table, bool is_workpaper);

/* An amount in tokens, as a spreadsheet is given it. */
typedef struct {
    const char *text; /* "" if it cannot be a number */
    unsigned whole;   /* digits before the decimal mark */
    unsigned decimals;
} Figures;

Figures figures_of(Cell amount, Arena *arena);
/* It shows no digit that the number has lost. */
Style amount_style(const SheetColumn *column, Figures figures);

/* For a derived amount, on that row of a sheet whose table starts at `first_row`. */
const char *formula_for(const SheetPlan *plan, const SheetColumn *column, Cell cell, lxw_row_t row,
                        lxw_row_t first_row);

/* The notes stand above the header. The result is the last of its sheets, after its last row. */
Tab write_table_sheets(Book *book, const Table *table, const char *heading, const Notes *notes,
                       const char **first_name);
