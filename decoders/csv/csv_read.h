/* Tables, as spreadsheets and databases save them. */
#pragma once

#include "decoders/base/list.h"
#include "decoders/io/input.h"

typedef struct {
    uint64_t line; /* on which it starts */
    Bytes *cells;
    size_t count;
} CsvRow;

/* Zeroed before use. Cells are UTF-8, and keep their spaces unless the header is padded too. */
typedef struct {
    LIST(CsvRow) rows; /* the header first; blank rows are left out */
    uint8_t separator;
    uint64_t title_lines; /* above the header, and not blank */
    bool is_windows_1252; /* some cell was not UTF-8 */
    Arena arena;
} CsvTable;

/* The header is the first line in which some separator sets apart `least` of the `columns`, which
 * end with NULL. */
MUST_USE bool csv_read_table(Input *input, const char *const *columns, size_t least,
                             CsvTable *table, Error *error);
/* Which of the columns a header cell names, whatever its case and spacing; else their number. */
size_t csv_column_index(Bytes cell, const char *const *columns);
void csv_table_free(CsvTable *table);
