/* How people are shown a table, which takes a look at all its rows: a column that is empty is left
 * out, and amounts line up on the decimal mark. */
#pragma once

#include "reports/model/table.h"

typedef struct {
    const char *title; /* NULL if it is not shown; with the unit, if all its amounts have one */
    const char *unit;  /* of its first amount */
    bool keeps_units;  /* in each cell, since nothing else would say which it is */
    size_t whole;      /* the longest, with its sign and its commas */
    size_t fraction;   /* the longest, with its mark */
    size_t unit_size;  /* the longest */
} ColumnForm;

/* What fills the place of a missing decimal, decimal mark, or letter of a unit. */
typedef struct {
    const char *digit;
    const char *mark;
    const char *letter;
    size_t most_decimals; /* that are filled in; 0 for any number */
} Blanks;

typedef struct {
    ColumnForm columns[MOST_COLUMNS];
    Blanks blanks;
} TableForm;

TableForm table_form(const Table *table, Blanks blanks);
/* The cell, with an amount as padded text. */
Cell formed_cell(const TableForm *form, RowCursor *row, size_t column);
