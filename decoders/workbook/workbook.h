/* An .xlsx workbook (ECMA-376 part 1, 18): its sheets, and their cells as text. */
#pragma once

#include "decoders/workbook/cell_text.h"
#include "decoders/workbook/package.h"

typedef struct {
    const char *name;
    const char *part;
    bool is_hidden;
} Worksheet;

/* Zeroed before use. */
typedef struct {
    Package *package;
    LIST(Worksheet) sheets; /* but those that are charts */
    LIST(Bytes) strings;
    LIST(Shows) styles;
    bool counts_from_1904;
    bool awaits_calculation; /* it asks the program that opens it to work out every formula */
} WorkbookFile;

typedef enum {
    STORED_TEXT, /* or a date, a percentage, TRUE or FALSE */
    STORED_NUMBER,
    STORED_ERROR,    /* such as #REF! */
    STORED_NO_VALUE, /* of a formula */
    STORED_MERGED,   /* it shows the cell above it */
    STORED_COVERED,  /* a merged cell hides its value */
} Stored;

/* A row counts from 1, and a column from 0. */
typedef struct {
    uint32_t row;
    uint32_t column;
} CellPlace;

typedef struct {
    CellPlace place;
    Stored stored;
    bool is_formula;
    Bytes text;
} WorkbookCell;

typedef struct {
    CellPlace first;
    CellPlace last;
} CellRange;

/* Zeroed before use. */
typedef struct {
    LIST(WorkbookCell) cells; /* those that hold anything, row by row, hidden or not */
    LIST(CellRange) merged;
} WorksheetCells;

typedef struct {
    char text[32];
} CellName;

/* It borrows the bytes. The texts of cells are kept in `arena`, here and below. */
MUST_USE bool workbook_file_open(Bytes zip, Arena *arena, WorkbookFile *out, Error *error);
void workbook_file_close(WorkbookFile *book);
/* With a NULL name, the only sheet that is not empty. */
MUST_USE bool workbook_choose_sheet(WorkbookFile *book, const char *name, const Worksheet **out,
                                    Error *error);

MUST_USE bool worksheet_is_empty(WorkbookFile *book, const Worksheet *sheet, bool *out,
                                 Error *error);
MUST_USE bool worksheet_read(WorkbookFile *book, const Worksheet *sheet, Arena *arena,
                             WorksheetCells *out, Error *error);
/* Such as C7. Row 0 gives the column's letters alone. */
CellName cell_name(uint64_t row, size_t column);

/* At an element's end, adds it to a string if it is a run of that, and no phonetic guide. */
MUST_USE bool string_take_run(Buffer *string, const Element *element, Error *error);
/* Digits alone, below 2^32. */
MUST_USE bool index_parse(Bytes text, uint32_t *out);
