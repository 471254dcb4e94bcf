/* Lines and rows, for separated and drawn tables alike. */
#include "decoders/csv/csv.h"
#include "decoders/value/text.h"

Bytes csv_first_line(Bytes text) {
    size_t size = 0;
    while (size < text.size && text.data[size] != '\n' && text.data[size] != '\r')
        size++;
    size += bytes_start_with(bytes_after(text, size), BYTES("\r\n")) ? 2 : size < text.size;
    return bytes_of(text.data, size);
}

void csv_add_row(CsvTable *table, CsvRows *rows, uint64_t line, const CsvCells *cells) {
    CsvRow row = {.line = line, .count = cells->count};
    size_t rules = 0;
    while (row.count && !text_trim(cells->items[row.count - 1]).size)
        row.count--;
    while (rules < row.count && drawn_is_rule(cells->items[rules]))
        rules++;
    if (rules == row.count)
        return;
    row.cells = arena_alloc(&table->arena, row.count * sizeof *row.cells);
    for (size_t i = 0; i < row.count; i++)
        row.cells[i] = arena_copy(&table->arena, cells->items[i]);
    LIST_PUSH(*rows, row);
}
