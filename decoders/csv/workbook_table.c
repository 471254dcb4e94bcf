/* One sheet of a workbook as a table. A row's line is its number in the sheet. */
#include "decoders/csv/table.h"
#include "decoders/value/text.h"
#include "decoders/workbook/workbook.h"

typedef struct {
    CsvTable *table;
    uint64_t cells_left; /* a row has a cell for every column up to its last */
    Error *error;
} RowMaker;

static bool spend_cells(RowMaker *maker, uint64_t count) {
    if (count > maker->cells_left)
        return FAIL(maker->error,
                    "the sheet spreads its values over more cells than the limit of %d, plus %d "
                    "for each value; delete the columns that stand far to the right",
                    LIMIT_FREE_CELLS, LIMIT_CELLS_PER_VALUE);
    maker->cells_left -= count;
    return true;
}

static bool widen(RowMaker *maker, CsvRow *row, size_t count) {
    if (count <= row->count)
        return true;
    if (!spend_cells(maker, count))
        return false;
    CsvRow wide = {row->line, arena_alloc(&maker->table->arena, count * sizeof(Bytes)), count,
                   .stored = arena_alloc(&maker->table->arena, count)};
    for (size_t i = 0; i < count; i++) {
        wide.cells[i] = i < row->count ? row->cells[i] : BYTES("");
        wide.stored[i] = i < row->count ? row->stored[i] : STORED_TEXT;
    }
    *row = wide;
    return true;
}

static bool add_row(RowMaker *maker, const WorkbookCell *first, const WorkbookCell *end) {
    CsvRow row = {.line = first->place.row};
    bool is_rule = true;
    while (end > first && !text_trim(end[-1].text).size)
        end--;
    if (end > first && !widen(maker, &row, (size_t)end[-1].place.column + 1))
        return false;
    for (const WorkbookCell *cell = first; cell < end; cell++) {
        if (cell->stored == STORED_NO_VALUE)
            return FAIL(maker->error,
                        "cell %s has a formula, but not its value; open the workbook in a "
                        "spreadsheet, have it recalculated, and save it",
                        cell_name(row.line, cell->place.column).text);
        row.cells[cell->place.column] = cell->text;
        row.stored[cell->place.column] = (uint8_t)cell->stored;
        is_rule = is_rule && drawn_is_rule(cell->text);
    }
    if (!is_rule)
        LIST_PUSH(maker->table->rows, row);
    return true;
}

static bool add_rows(RowMaker *maker, const WorksheetCells *sheet) {
    const WorkbookCell *cells = sheet->cells.items;
    for (size_t first = 0, end = 1; first < sheet->cells.count; end++) {
        if (end < sheet->cells.count && cells[end].place.row == cells[first].place.row)
            continue;
        if (!add_row(maker, cells + first, cells + end))
            return false;
        first = end;
    }
    return true;
}

/* If no row passes the test, it is the early row with most names. */
static size_t find_header(const CsvRows *rows, const TableQuery *query) {
    enum {
        HEADER_WITHIN_ROWS = 1000
    };
    size_t guess = 0;
    size_t most = 0;
    for (size_t i = 0; i < min_size(rows->count, HEADER_WITHIN_ROWS); i++) {
        const CsvRow *row = &rows->items[i];
        if (query->is_header(query->context, row))
            return i;
        size_t names = i < CSV_LINES_FOR_A_GUESS
                           ? csv_count_names(&(CsvCells){row->cells, .count = row->count})
                           : 0;
        guess = names > most ? i : guess;
        most = max_u64(most, names);
    }
    return guess;
}

static void take_titles(CsvTable *table, size_t count) {
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(table->titles, table->rows.items[i]);
    table->rows.count -= count;
    memmove(table->rows.items, table->rows.items + count, table->rows.count * sizeof(CsvRow));
}

static size_t first_row_from(const CsvRows *rows, uint64_t line) {
    size_t low = 0;
    for (size_t high = rows->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rows->items[middle].line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A cell that is merged over several rows is seen in each of them. */
static bool apply_merged(RowMaker *maker, const CellRange *range) {
    CsvRows *rows = &maker->table->rows;
    size_t left = range->first.column;
    Bytes shown = {0};
    if (range->first.row <= rows->items->line)
        return true;
    for (size_t i = first_row_from(rows, range->first.row);
         i < rows->count && rows->items[i].line <= range->last.row; i++) {
        CsvRow *row = &rows->items[i];
        bool is_top = row->line == range->first.row;
        size_t end = min_size((size_t)range->last.column + 1, row->count);
        if (!spend_cells(maker, 1 + end - min_size(left, end) + shown.size / sizeof(Bytes)))
            return false;
        if (is_top && left < row->count)
            shown = row->cells[left];
        for (size_t column = left + is_top; column < end; column++)
            if (row->cells[column].size && !bytes_equal(row->cells[column], shown))
                row->stored[column] = STORED_COVERED;
        if (is_top || !shown.size || (left < end && row->stored[left] == STORED_COVERED))
            continue;
        if (!widen(maker, row, left + 1))
            return false;
        row->cells[left] = shown;
        row->stored[left] = STORED_MERGED;
    }
    return true;
}

static bool make_table(const WorksheetCells *sheet, const TableQuery *query, CsvTable *table,
                       Error *error) {
    RowMaker maker = {table, LIMIT_FREE_CELLS + sheet->cells.count * LIMIT_CELLS_PER_VALUE, error};
    if (!add_rows(&maker, sheet))
        return false;
    if (!table->rows.count)
        return FAIL(error, "the sheet is empty");
    take_titles(table, find_header(&table->rows, query));
    FOR_EACH (range, sheet->merged)
        if (!apply_merged(&maker, range))
            return false;
    return true;
}

bool workbook_input_fill(Input *input, Error *error) {
    return input_fill(input, LIMIT_WORKBOOK_BYTES + 1, error) &&
           (input->window.size <= LIMIT_WORKBOOK_BYTES ||
            FAIL(error, "larger than the limit of %d MiB for a workbook; save the sheet as CSV",
                 LIMIT_WORKBOOK_BYTES / MEBIBYTE));
}

bool workbook_read_table(Input *input, const TableQuery *query, CsvTable *table, Error *error) {
    WorkbookFile book = {0};
    WorksheetCells cells = {0};
    const Worksheet *sheet = NULL;
    if (query->pattern)
        return FAIL(error, "it is a workbook, and --pattern reads a log");
    bool ok = workbook_input_fill(input, error) &&
              workbook_file_open(input->window, &table->arena, &book, error) &&
              workbook_choose_sheet(&book, input->sheet, &sheet, error) &&
              worksheet_read(&book, sheet, &table->arena, &cells, error) &&
              make_table(&cells, query, table, error);
    workbook_file_close(&book);
    release(cells.cells.items);
    release(cells.merged.items);
    return ok;
}
