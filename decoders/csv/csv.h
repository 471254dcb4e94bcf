/* Tables, as spreadsheets and databases save them. */
#pragma once

#include "decoders/io/input.h"

typedef struct {
    uint64_t line; /* on which it starts */
    Bytes *cells;
    size_t count;
    /* From 1, for a record or a log's line, which is never a header, a title or a remark. */
    size_t record;
    uint8_t *stored; /* in a workbook, how each cell is: see Stored. Else NULL. */
} CsvRow;

typedef LIST(CsvRow) CsvRows;
typedef LIST(Bytes) CsvCells;

/* The lines of a log that its pattern does not match. */
typedef struct {
    bool is_of_a_log;
    uint64_t count;
    uint64_t nearest; /* the first line that got furthest into the pattern; 0 if none began to */
} UnmatchedLines;

/* Zeroed before use. Cells keep their spaces unless the header is padded too. */
typedef struct {
    CsvRows rows;   /* the header first; blank rows and rules are left out */
    CsvRows titles; /* above the header */
    UnmatchedLines unmatched;
    CsvCells unmatched_texts;
    uint8_t separator;
    Arena arena;
} CsvTable;

/* Whether these cells are the header that is looked for. */
typedef bool HeaderTest(const void *context, const CsvRow *row);

/* If no line passes the test, the header is the widest early line that could be one. */
MUST_USE bool csv_read_table(Input *input, HeaderTest *is_header, const void *context,
                             CsvTable *table, Error *error);
enum {
    CSV_LINES_FOR_A_GUESS = 20
};

/* 0 if any cell starts as a number does. */
size_t csv_count_names(const CsvCells *cells);
/* "18 lines, of which line 6 comes nearest to a match". */
const char *unmatched_in_words(const UnmatchedLines *lines);
void csv_table_free(CsvTable *table);
/* Whether two names are one, but for case, spaces, dashes and underscores. */
bool csv_names_agree(Bytes a, Bytes b);
/* Its first letter, in lower case. Every cell is held against many names, and this rules most out.
 */
uint8_t csv_initial(Bytes name);

/* With its line end, of any of the three kinds. */
Bytes csv_first_line(Bytes text);
/* Copies the cells, unless all are blank or rules. */
void csv_add_row(CsvTable *table, CsvRows *rows, uint64_t line, const CsvCells *cells);

/* A table that psql or sqlite3 has drawn for a terminal has a rule under its header, which shows
 * where the columns are. It quotes nothing. */
bool drawn_is_rule(Bytes line);
/* The cells borrow from `line`. */
void drawn_split(Bytes rule, Bytes line, CsvCells *cells);
/* Reads from the header, which is on `line`, to the end. */
MUST_USE bool drawn_read_rows(Input *input, Bytes rule, uint64_t line, CsvTable *table,
                              Error *error);

/* What a table's cells have shown. Zeroed, nothing. */
typedef struct {
    bool point_is_decimal; /* and so the comma groups */
    bool comma_is_decimal;
} NumberStyle;

/* Takes off a sign, as accountants write it: -5, 5-, (5) or +5. */
Bytes cell_magnitude(Bytes cell, bool *is_negative);

/* An amount as accounts show it, such as "(CHF 5.-)" or "$5.00 Cr", taken apart. */
typedef struct {
    Bytes digits;     /* or what stands in their place */
    Bytes unit;       /* a currency's sign or code, if it has one */
    bool is_negative; /* as a credit is, on an asset */
    bool has_side;    /* Dr or Cr; in German S or H */
} Money;

Money cell_as_money(Bytes cell);
/* Also of no-break spaces. */
Bytes cell_trim(Bytes cell);
void number_style_learn(NumberStyle *style, Bytes cell);
/* The cell without its grouping. One that is no grouped number comes back as it is, for the
 * integer's parser to judge. With a NULL `style`, a point or comma can only be grouping. */
MUST_USE bool cell_to_integer(Bytes cell, const NumberStyle *style, Arena *arena, Bytes *digits,
                              Error *error);
/* The digits of the cell's value times 10^decimals. */
MUST_USE bool cell_to_base_units(Bytes cell, const NumberStyle *style, unsigned decimals,
                                 Arena *arena, Bytes *digits, Error *error);
