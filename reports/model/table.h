/* A table of typed cells. Its rows are made one at a time, as a writer asks for them. */
#pragma once

#include "reports/model/cell.h"

enum {
    MOST_COLUMNS = 48
};

/* How people are shown a column. */
typedef enum {
    ROLE_PLAIN,
    ROLE_NUMBER, /* aligned to the right */
    ROLE_FILTER, /* it has few different values */
    ROLE_TOKEN,  /* the same, and it says what the row's amounts are of */
    ROLE_GROUP,  /* the same, but each has a tone of its own, by which text groups the rows */
    ROLE_WIDE,   /* in text it ends the line */
    ROLE_DETAIL, /* in text it goes under the row, and in a page with the others of its kind */
    ROLE_NAME,   /* the names of another column's accounts, which a CSV file has apart */
} ColumnRole;

typedef struct {
    const char *key;   /* its header in a sheet; NULL if sheets lack it */
    const char *title; /* NULL if people are not shown it */
    ColumnRole role;
} TableColumn;

/* All but the first two are pictures, which only a page draws. Each has fixed columns. */
typedef enum {
    LAYOUT_ROWS,
    LAYOUT_TILES, /* a state, a count, the money, what it means, and a link to its rows */
    LAYOUT_STEPS, /* a name, a state, a detail */
    LAYOUT_CURVE, /* a time, a share of the scale; as cells, and by time */
} Layout;

typedef struct Table Table;
struct Table {
    const TableColumn *columns;
    size_t column_count;
    size_t row_count;
    /* `cells` start empty. Without this, `rows` is all the cells themselves, row after row. */
    void (*fill)(const Table *table, size_t row, Cell *cells, Arena *arena);
    const void *rows;
    const LedgerInfo *token; /* for `fill` */
    const char *name;        /* of rows: what a page's links call it */
    const char *tab;         /* of its sheet, if that is not the name */
    const char *caption;
    Layout layout;
    const Table *as_sheet; /* what a workbook has in its place, or NULL */
};

#define COLUMNS(array) .columns = (array), .column_count = COUNT_OF(array)

typedef LIST(Cell) Cells;

void table_fill(const Table *table, size_t row, Cell *cells, Arena *arena);

/* Zeroed but for the table, it is before the first row. */
typedef struct {
    const Table *table;
    size_t next;
    Cell cells[MOST_COLUMNS];
    Arena arena; /* cleared at each row */
} RowCursor;

/* False after the last row, when the cursor is at the start again. */
bool next_row(RowCursor *row);

/* Whether it sums rows above it. */
bool row_is_sum(const RowCursor *row);

static inline const char *row_text(RowCursor *row, size_t column) {
    return cell_for_people(row->cells[column], &row->arena);
}
