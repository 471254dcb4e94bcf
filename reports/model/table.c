#include "reports/model/table.h"

void table_fill(const Table *table, size_t row, Cell *cells, Arena *arena) {
    for (size_t i = 0; i < table->column_count; i++)
        cells[i] =
            table->fill ? (Cell){0} : ((const Cell *)table->rows)[row * table->column_count + i];
    if (table->fill)
        table->fill(table, row, cells, arena);
}

bool next_row(RowCursor *row) {
    const Table *table = row->table;
    if (row->next == table->row_count) {
        arena_free(&row->arena);
        row->next = 0;
        return false;
    }
    arena_clear(&row->arena);
    table_fill(table, row->next, row->cells, &row->arena);
    row->next++;
    return true;
}

bool row_is_sum(const RowCursor *row) {
    for (size_t i = 0; i < row->table->column_count; i++)
        if (row->cells[i].derived >= DERIVED_SUBTOTAL)
            return true;
    return false;
}
