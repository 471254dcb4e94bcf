#include "reports/model/table.h"

bool next_row(RowCursor *row) {
    const Table *table = row->table;
    if (row->next == table->row_count) {
        arena_free(&row->arena);
        row->next = 0;
        return false;
    }
    arena_clear(&row->arena);
    for (size_t i = 0; i < table->column_count; i++)
        row->cells[i] = table->fill
                            ? (Cell){0}
                            : ((const Cell *)table->rows)[row->next * table->column_count + i];
    if (table->fill)
        table->fill(table, row->next, row->cells, &row->arena);
    row->next++;
    return true;
}
