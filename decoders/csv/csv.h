/* Tables, as spreadsheets and databases save them. */
#pragma once

#include "decoders/io/input.h"

typedef struct {
    uint64_t line; /* on which it starts */
    Bytes *cells;
    size_t count;
} CsvRow;

/* Zeroed before use. Cells keep their spaces unless the header is padded too. */
typedef struct {
    LIST(CsvRow) rows; /* the header first; blank rows are left out */
    uint8_t separator;
    uint64_t title_lines; /* above the header, and not blank */

    Arena arena;
} CsvTable;

/* The header is the first line in which some separator sets apart `least` of the `columns`, which
 * end with NULL. */
MUST_USE bool csv_read_table(Input *input, const char *const *columns, size_t least,
                             CsvTable *table, Error *error);
/* Which of the columns a header cell names, whatever its case and spacing; else their number. */
size_t csv_column_index(Bytes cell, const char *const *columns);
void csv_table_free(CsvTable *table);

/* What a table's cells have shown. Zeroed, nothing. */
typedef struct {
    bool point_is_decimal; /* and so the comma groups */
    bool comma_is_decimal;
} NumberStyle;

void number_style_learn(NumberStyle *style, Bytes cell);
/* The cell without its grouping. One that is no grouped number comes back as it is, for the
 * integer's parser to judge. With a NULL `style`, a point or comma can only be grouping. */
MUST_USE bool cell_to_integer(Bytes cell, const NumberStyle *style, Arena *arena, Bytes *digits,
                              Error *error);
/* The digits of the cell's value times 10^decimals. */
MUST_USE bool cell_to_base_units(Bytes cell, const NumberStyle *style, unsigned decimals,
                                 Arena *arena, Bytes *digits, Error *error);
