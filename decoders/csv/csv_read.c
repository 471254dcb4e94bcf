#include "decoders/csv/csv.h"
#include "decoders/value/text.h"

#include <csv.h>

enum {
    HEADER_WITHIN_BYTES = 256 * 1024
};

typedef struct {
    CsvTable *table;
    Error *error;

    LIST(Bytes) cells;
    uint64_t line;
    uint64_t row_line; /* 0 between rows */
    size_t row_bytes;
} CsvReader;

static bool is_filler(uint8_t c) {
    return is_space(c) || c == '_' || c == '-' || c == '"' || c >= 0x80;
}

static bool names_column(Bytes cell, const char *name) {
    for (size_t i = 0; i < cell.size; i++) {
        name += *name == '_';
        if (!is_filler(cell.data[i]) && (!*name || to_lower(cell.data[i]) != (uint8_t)*name++))
            return false;
    }
    return !*name;
}

size_t csv_column_index(Bytes cell, const char *const *columns) {
    size_t index = 0;
    while (columns[index] && !names_column(cell, columns[index]))
        index++;
    return index;
}

/* With its line end, of any of the three kinds. */
static Bytes first_line(Bytes text) {
    size_t size = 0;
    while (size < text.size && text.data[size] != '\n' && text.data[size] != '\r')
        size++;
    size += bytes_start_with(bytes_after(text, size), BYTES("\r\n")) ? 2 : size < text.size;
    return bytes_of(text.data, size);
}

static size_t count_columns(Bytes line, uint8_t separator, const char *const *columns,
                            bool *is_padded) {
    size_t count = 0;
    *is_padded = false;
    for (size_t start = 0, end = 0; end <= line.size; end++) {
        if (end < line.size && line.data[end] != separator)
            continue;
        Bytes cell = bytes_of(line.data + start, end - start);
        count += columns[csv_column_index(cell, columns)] != NULL;
        *is_padded |= cell.size && (cell.data[0] == ' ' || cell.data[cell.size - 1] == ' ');
        start = end + 1;
    }
    return count;
}

static bool find_header(CsvReader *reader, Input *input, const char *const *columns, size_t least,
                        bool *is_padded) {
    static const uint8_t separators[] = {',', ';', '\t', '|'};
    if (!input_fill(input, HEADER_WITHIN_BYTES, reader->error))
        return false;
    for (; input->window.size; reader->line++) {
        Bytes line = first_line(input->window);
        for (size_t i = 0; i < COUNT_OF(separators); i++) {
            reader->table->separator = separators[i];
            if (count_columns(line, separators[i], columns, is_padded) >= least)
                return true;
        }
        reader->table->title_lines += text_trim(line).size > 0;
        input_skip(input, line.size);
    }
    return FAIL(reader->error,
                "expected JSON, or a table whose header names columns such as %s and %s, separated "
                "by commas, semicolons, tabs or bars",
                columns[0], columns[1]);
}

static void on_cell(void *data, size_t size, void *context) {
    CsvReader *reader = context;
    reader->row_bytes += sizeof(Bytes);
    LIST_PUSH(reader->cells, arena_copy(&reader->table->arena, bytes_of(data, size)));
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    CsvReader *reader = context;
    CsvTable *table = reader->table;
    CsvRow row = {.line = reader->row_line, .count = reader->cells.count};
    while (row.count && !text_trim(reader->cells.items[row.count - 1]).size)
        row.count--;
    reader->cells.count = reader->row_line = reader->row_bytes = 0;
    row.cells = row.count ? arena_alloc(&table->arena, row.count * sizeof *row.cells) : NULL;
    if (!row.cells)
        return;
    memcpy(row.cells, reader->cells.items, row.count * sizeof *row.cells);
    LIST_PUSH(table->rows, row);
}

static int is_never_space(unsigned char c) {
    (void)c;
    return 0;
}

/* Line by line, so that each row knows its place. */
static bool parse_rows(CsvReader *reader, Input *input, struct csv_parser *parser) {
    Error *error = reader->error;
    while (input_fill(input, 2, error)) {
        /* A CR at the end of the window must not be taken from its LF. */
        Bytes piece = first_line(input->window);
        if (piece.size > 1 && piece.size == input->window.size &&
            piece.data[piece.size - 1] == '\r')
            piece.size--;
        if (!piece.size) {
            reader->line = reader->row_line;
            return csv_fini(parser, on_cell, on_row, reader) == 0 ||
                   FAIL(error, "a quote that opens in this row is never closed");
        }
        if (!reader->row_line && text_trim(piece).size)
            reader->row_line = reader->line;
        reader->row_bytes += piece.size;
        if (reader->row_bytes > LIMIT_RECORD_BYTES)
            return FAIL(error, "a row is longer than the limit of %d MiB",
                        LIMIT_RECORD_BYTES / MEBIBYTE);
        if (csv_parse(parser, piece.data, piece.size, on_cell, on_row, reader) != piece.size) {
            if (csv_error(parser) != CSV_EPARSE)
                out_of_memory();
            return FAIL(
                error,
                "a quote is out of place; put the cell in quotes, and double each quote within it");
        }
        reader->line += text_contains(BYTES("\r\n"), piece.data[piece.size - 1]);
        input_skip(input, piece.size);
    }
    return false;
}

static void close_parser(void *parser) {
    csv_free(parser);
}

bool csv_read_table(Input *input, const char *const *columns, size_t least, CsvTable *table,
                    Error *error) {
    CsvReader reader = {.table = table, .error = error, .line = 1};
    bool is_padded = false;
    if (!find_header(&reader, input, columns, least, &is_padded))
        return false;
    struct csv_parser *parser = allocate_holder(sizeof *parser, close_parser);
    csv_init(parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(parser, table->separator);
    csv_set_blk_size(parser, MEBIBYTE);
    if (!is_padded)
        csv_set_space_func(parser, is_never_space);
    bool ok = parse_rows(&reader, input, parser) || FAIL_AT(error, "line %" PRIu64, reader.line);
    release(parser);
    return ok;
}

void csv_table_free(CsvTable *table) {
    release(table->rows.items);
    arena_free(&table->arena);
}
