/* The names of the columns that are wanted. */
#include "decoders/csv/table.h"

Bytes table_take_name(Bytes *path) {
    Bytes name = bytes_of(path->data, 0);
    while (name.size < path->size && path->data[name.size] != '.')
        name.size++;
    *path = bytes_after(*path, min_size(name.size + 1, path->size));
    return name;
}

const WantedColumn *table_wants(const TableQuery *query, Bytes name) {
    FOR_EACH (column, query->columns)
        if (csv_names_agree(name, column->name))
            return column;
    return NULL;
}
