/* The rows of a drawn table, which may each run over several lines. */
#include "decoders/csv/csv.h"
#include "decoders/value/text.h"

/* sqlite3 goes on in the next line after this many characters. */
enum {
    WRAPPED_AT = 60
};

static bool goes_on(Bytes piece) {
    return piece.size >= WRAPPED_AT || (piece.size && piece.data[piece.size - 1] == '+');
}

/* A long cell, or with psql one of several lines, leaves its mark on the line before. */
static bool continues(const CsvCells *cells, const CsvRow *before) {
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i].size && (i >= before->count || !goes_on(before->cells[i])))
            return false;
    return before->count > 1 && cells->count > 1 &&
           !(cells->items[0].size && cells->items[1].size && cells->count == 2);
}

static void join(CsvTable *table, CsvRow *row, const CsvCells *cells) {
    for (size_t i = 0; i < min_size(row->count, cells->count); i++) {
        Bytes *cell = &row->cells[i];
        if (!cells->items[i].size)
            continue;
        bool is_new_line = cell->data[cell->size - 1] == '+';
        Bytes start = text_trim(bytes_of(cell->data, cell->size - is_new_line));
        *cell = bytes_of_text(arena_printf(&table->arena, "%.*s%s%.*s", (int)start.size,
                                           (const char *)start.data, is_new_line ? "\n" : "",
                                           (int)cells->items[i].size,
                                           (const char *)cells->items[i].data));
    }
}

bool drawn_read_rows(Input *input, Bytes rule, uint64_t line, CsvTable *table, Error *error) {
    CsvCells cells = {0};
    for (size_t joined = 0; input_fill(input, LIMIT_DRAWN_LINE_BYTES, error); line++) {
        Bytes text = csv_first_line(input->window);
        if (!text.size)
            return true;
        if (text.size >= LIMIT_DRAWN_LINE_BYTES)
            return FAIL(
                error, "line %" PRIu64 " is longer than the limit of %d KiB; save the table as CSV",
                line, LIMIT_DRAWN_LINE_BYTES / 1024);
        input_skip(input, text.size);
        if (drawn_is_rule(text))
            continue;
        drawn_split(rule, text, &cells);
        CsvRow *before = table->rows.count ? &table->rows.items[table->rows.count - 1] : NULL;
        joined =
            before && joined < LIMIT_DRAWN_ROW_LINES && continues(&cells, before) ? joined + 1 : 0;
        if (joined)
            join(table, before, &cells);
        else
            csv_add_row(table, &table->rows, line, &cells);
    }
    return false;
}
