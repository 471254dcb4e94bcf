/* The cells of a record: each value under the dotted names of the fields that lead to it. */
#pragma once

#include "decoders/csv/table.h"
#include "decoders/value/node.h"

typedef struct {
    Bytes name;
    const WantedColumn *wanted;
    Buffer cell; /* of the record at hand */
    bool is_given;
    Bytes shared; /* by all rows within `wrapper` */
    const Node *wrapper;
} RecordColumn;

/* Zeroed but for the first three, it is ready. */
typedef struct {
    const TableQuery *query;
    CsvTable *table;
    Error *error;
    LIST(RecordColumn) columns;
    Dict columns_by_name;
    Buffer path;
    size_t open_lists;       /* of several items, around the value at hand */
    const Node *shared_with; /* the list whose surroundings are being read */
    uint64_t line_read;      /* which the syntax puts before any error */
    size_t values;
    size_t cells;
    Arena scratch;
} RecordCells;

/* Adds a row. `record` has children: it is a record, a variant or a tuple. */
MUST_USE bool record_add_row(RecordCells *cells, const Node *record);
/* Until record_unshare, each row also gets what `wrapper` holds beside `list`. */
MUST_USE bool record_share(RecordCells *cells, const Node *wrapper, const Node *list);
void record_unshare(RecordCells *cells, const Node *wrapper);
/* Puts the header before the rows, and frees the rest. */
void record_finish(RecordCells *cells);

/* It lasts until the next row is added. */
Bytes record_field_name(RecordCells *cells, const Node *field);
