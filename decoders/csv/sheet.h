/* A table read by the names of its fields, whatever its columns are called and however its numbers
 * and dates are written. Every table that a user gives comes through here. */
#pragma once

#include "decoders/csv/csv.h"
#include "decoders/csv/mapping.h"
#include "decoders/io/files.h"
#include "decoders/value/date.h"
#include "decoders/value/node.h"

enum {
    MOST_FIELDS = 40,
    NO_COLUMN = -1
};

typedef enum {
    HOLDS_ID,   /* even NULL is one, and --column never takes its column away */
    HOLDS_NAME, /* or words of the user's own, which keep their characters */
    HOLDS_WORD,
    HOLDS_TEXT,   /* exactly as it is */
    HOLDS_DIGITS, /* or may: bytes in hex, say */
    HOLDS_COUNT,
    HOLDS_AMOUNT,
    HOLDS_TIME,
} Holds;

typedef struct {
    const char *name;
    Holds holds;
} SheetField;

typedef enum {
    BY_ITS_NAME,
    BY_A_SETTING, /* or by a --column that another table has used */
    BY_THE_COMMAND,
} Placed;

typedef struct {
    const CsvRow *names;
    ptrdiff_t column[MOST_FIELDS]; /* of each field, or NO_COLUMN */
    Placed placed[MOST_FIELDS];
    const char *left_out[MOST_FIELDS]; /* the --column that would read an unread namesake */
} SheetHeader;

typedef struct Sheet Sheet;

typedef struct {
    const SheetField *fields;
    size_t field_count;
    size_t least;                    /* of them that make a line a header */
    bool prefers_own_names;          /* to --column, which may be meant for another table */
    const char *const *in_any_unit;  /* figures whose unit need not be the others'; or NULL */
    const char *const *common_words; /* fields whose names a title may have too; or NULL */
    void (*leave_out)(const Sheet *, SheetHeader *); /* columns that clash; or NULL */
} SheetLayout;

typedef struct {
    const CsvRow *source;
    const SheetHeader *header; /* tables that were joined each keep their own */
} SheetRow;

/* Zeroed but for the first four, it is ready to be read. */
struct Sheet {
    const SheetLayout *layout;
    const Mapping *mapping;
    bool may_be_log;            /* then --pattern is meant for it */
    const unsigned *rounded_to; /* the decimals that count, by --round; or NULL */
    CsvTable table;
    LIST(const SheetHeader *) headers;
    LIST(SheetRow) rows;
    Bytes defaults[MOST_FIELDS]; /* by --set */
    NumberStyle shown;           /* by the cells themselves */
    NumberStyle presumed;        /* with what the separator suggests */
    DateStyle dates;
    Dict long_numbers; /* from a workbook's amount with many digits to their number */
};

/* `is_windows_1252` may be NULL. Close the input whether or not this succeeds. */
MUST_USE bool sheet_open(Files *files, const char *path, bool is_log, bool *is_windows_1252,
                         Input *out, Error *error);
MUST_USE bool sheet_read(Sheet *sheet, Input *input, Error *error);
MUST_USE bool sheet_read_file(Sheet *sheet, Files *files, const char *path, Error *error);
void sheet_free(Sheet *sheet);
/* Whether --column takes a field of the layout from this record. */
bool sheet_maps_record(const SheetLayout *layout, const Mapping *mapping, const Node *record);
/* Its index, or the number of fields. */
size_t sheet_field_named(const SheetLayout *layout, Bytes name);
bool sheet_reads_column(const Sheet *sheet, const SheetHeader *header, size_t column);
/* By a column, or by --set. */
bool sheet_has(const Sheet *sheet, const SheetHeader *header, size_t field);
/* The header's names, each in quotes. */
const char *sheet_column_names(const SheetHeader *header);

bool field_is_in_tokens(const SheetField *field);
/* Fails if one figure is in base units, and another in tokens. */
MUST_USE bool sheet_check_units(const SheetLayout *layout, const SheetHeader *header, Error *error);

/* Takes off spaces and a spreadsheet's ways of forcing text, and empties a placeholder like NULL.
 */
Bytes cell_clean(Bytes cell, Holds holds);
/* Empty if the row has nothing there. */
Bytes sheet_cell(const Sheet *sheet, const SheetRow *row, size_t field);
/* The same, but then what --set gives. */
Bytes sheet_value(const Sheet *sheet, const SheetRow *row, size_t field);
/* In either style, perhaps with a sign, and a symbol after it. */
bool cell_is_number(Bytes cell);
bool cell_says_total(Bytes cell);
/* Some cell says so. */
bool row_is_total(const CsvRow *row);
/* One cell of words and nothing else, such as "(30 rows)". */
bool row_is_remark(const CsvRow *row);
MUST_USE bool sheet_check_width(const SheetRow *row, Error *error);
/* "line 7, column C", as a spreadsheet names it, "line 7, cell C7", or "line 1, record 7, field
 * to". `field` may be NULL. */
const char *sheet_place(const Sheet *sheet, const SheetRow *row, const char *field);

/* Fails on a workbook's cell from which its field cannot be read with certainty. */
MUST_USE bool sheet_take_stored(Sheet *sheet, const SheetRow *row, Error *error);
/* Whether a cell that is not empty is as somebody wrote it, and so shows their locale. */
bool sheet_cell_is_typed(const SheetRow *row, size_t field);
/* Takes the noise off a workbook's number, or fails if it may have lost some of the decimals. */
MUST_USE bool sheet_fit_number(const Sheet *sheet, Bytes *cell, unsigned decimals, Arena *arena,
                               Error *error);

/* The digits of an amount in tokens, times 10^decimals. */
MUST_USE bool sheet_tokens(const Sheet *sheet, Bytes cell, unsigned decimals, Arena *arena,
                           Bytes *digits, Error *error);
/* A date, or a number since 1970 in any unit from seconds down. --time-zone is applied. */
MUST_USE bool sheet_date(const Sheet *sheet, Bytes cell, Date *out, Error *error);
