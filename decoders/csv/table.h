/* A table in any syntax, as a header and rows of text. Each syntax is one reader. */
#pragma once

#include "decoders/csv/csv.h"

/* A column that somebody means to read. */
typedef struct {
    Bytes name;
    bool is_number;
    bool is_bytes;
    bool is_text; /* any is valid, so no cell can be made a fault */
} WantedColumn;

typedef struct {
    HeaderTest *is_header;
    const void *context;
    LIST(WantedColumn) columns;
    const char *pattern; /* if not NULL, the text is a log */
} TableQuery;

/* Starts the name of a column that stands beside the list of records, and not in them. */
#define TABLE_OUTER_PREFIX "../"

/* Takes the first part off a name with dots. */
Bytes table_take_name(Bytes *path);
/* NULL if nobody reads it. */
const WantedColumn *table_wants(const TableQuery *query, Bytes name);

/* An empty list of records gives no rows at all, not even a header. */
MUST_USE bool table_read(Input *input, const TableQuery *query, CsvTable *table, Error *error);

/* JSON or Candid text: a row for each record. */
MUST_USE bool records_read_table(Input *input, const TableQuery *query, CsvTable *table,
                                 Error *error);
/* A row for each line that the pattern matches, and a column for each of its named groups. */
MUST_USE bool log_read_table(Input *input, const TableQuery *query, CsvTable *table, Error *error);
/* The input's sheet of an .xlsx workbook. */
MUST_USE bool workbook_read_table(Input *input, const TableQuery *query, CsvTable *table,
                                  Error *error);
/* Brings all of a workbook into the window. */
MUST_USE bool workbook_input_fill(Input *input, Error *error);
