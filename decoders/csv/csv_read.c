#include "decoders/csv/csv.h"
#include "decoders/value/text.h"

#include <csv.h>

enum {
    HEADER_WITHIN_BYTES = 256 * 1024
};

typedef struct {
    CsvTable *table;
    Error *error;

    CsvCells cells;
    uint64_t line;
    uint64_t row_line; /* 0 between rows */
    size_t row_bytes;
    bool is_lenient;
    bool has_swallowed_rows;
    Arena scratch;
} CsvReader;

/* A no-break space and a byte order mark are as invisible in a header as a space is. */
static size_t filler_size(Bytes name) {
    if (is_space(name.data[0]) || text_contains(BYTES("_-\""), name.data[0]))
        return 1;
    if (bytes_start_with(name, BYTES("\xc2\xa0")))
        return 2;
    return bytes_start_with(name, BYTE_ORDER_MARK) ? 3 : 0;
}

static Bytes skip_filler(Bytes name) {
    for (size_t size = 1; size && name.size; name = bytes_after(name, size))
        size = filler_size(name);
    return name;
}

uint8_t csv_initial(Bytes name) {
    name = skip_filler(name);
    return name.size ? to_lower(name.data[0]) : 0;
}

bool csv_names_agree(Bytes a, Bytes b) {
    for (;; a = bytes_after(a, 1), b = bytes_after(b, 1)) {
        a = skip_filler(a);
        b = skip_filler(b);
        if (!a.size || !b.size || to_lower(a.data[0]) != to_lower(b.data[0]))
            return !a.size && !b.size;
    }
}

/* One way to read one line as the header. */
typedef struct {
    size_t offset;
    uint8_t separator; /* 0 if the table is drawn */
    Bytes rule;
    bool is_padded;
    size_t width;
} Header;

/* Only a table's own rows are read strictly. Here quotes just keep a cell together. */
static void split(Bytes line, Header *header, CsvCells *cells) {
    bool is_quoted = false;
    cells->count = 0;
    if (!header->separator)
        drawn_split(header->rule, line, cells);
    for (size_t start = 0, end = 0; header->separator && end <= line.size; end++) {
        is_quoted ^= end < line.size && line.data[end] == '"';
        if (end < line.size && (is_quoted || line.data[end] != header->separator))
            continue;
        Bytes cell = bytes_of(line.data + start, end - start);
        header->is_padded |= cell.size && (cell.data[0] == ' ' || cell.data[cell.size - 1] == ' ');
        cell = text_trim(cell);
        LIST_PUSH(*cells, cell.size > 1 && cell.data[0] == '"'
                              ? bytes_of(cell.data + 1, cell.size - 2)
                              : cell);
        start = end + 1;
    }
}

size_t csv_count_names(const CsvCells *cells) {
    size_t count = 0;
    FOR_EACH (cell, *cells) {
        if (cell->size && is_digit(cell->data[0]))
            return 0;
        count += cell->size > 0;
    }
    return count;
}

/* Of the separators by which a line passes, the one that sets most names apart. */
static bool find_header(Bytes text, HeaderTest *is_header, const void *context, CsvCells *cells,
                        Header *out) {
    static const uint8_t separators[] = {0, ',', ';', '\t', '|'};
    bool has_passed = false;
    *out = (Header){.width = 1};
    for (size_t offset = 0, number = 0; offset < text.size && !has_passed; number++) {
        Bytes line = csv_first_line(bytes_after(text, offset));
        Bytes next = csv_first_line(bytes_after(text, offset + line.size));
        for (size_t i = !drawn_is_rule(next); i < COUNT_OF(separators); i++) {
            Header header = {offset, separators[i], .rule = next};
            split(line, &header, cells);
            bool passes =
                is_header(context, &(CsvRow){.cells = cells->items, .count = cells->count});
            if (passes)
                header.width = cells->count;
            else if (number < CSV_LINES_FOR_A_GUESS)
                header.width = csv_count_names(cells);
            if (passes > has_passed ||
                (passes == has_passed && header.width > out->width && (!passes || out->separator)))
                *out = header;
            has_passed |= passes;
        }
        offset += line.size;
    }
    return has_passed || out->width > 1;
}

static void take_titles(CsvReader *reader, Input *input, Header header) {
    header.separator = header.separator ? header.separator : '|';
    for (Bytes line; header.offset; header.offset -= line.size, reader->line++) {
        line = csv_first_line(input->window);
        split(line, &header, &reader->cells);
        if (!drawn_is_rule(line))
            csv_add_row(reader->table, &reader->table->titles, reader->line, &reader->cells);
        input_skip(input, line.size);
    }
    reader->cells.count = 0;
}

static void on_cell(void *data, size_t size, void *context) {
    CsvReader *reader = context;
    Bytes cell = bytes_of(data, size);
    reader->row_bytes += sizeof(Bytes);
    reader->has_swallowed_rows |= reader->is_lenient && csv_first_line(cell).size < size &&
                                  text_contains(cell, reader->table->separator);
    LIST_PUSH(reader->cells, arena_copy(&reader->scratch, cell));
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    CsvReader *reader = context;
    csv_add_row(reader->table, &reader->table->rows, reader->row_line, &reader->cells);
    reader->cells.count = reader->row_line = reader->row_bytes = 0;
    arena_clear(&reader->scratch);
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
        Bytes piece = csv_first_line(input->window);
        if (piece.size > 1 && piece.size == input->window.size &&
            piece.data[piece.size - 1] == '\r')
            piece.size--;
        if (!piece.size) {
            reader->line = reader->row_line;
            return (csv_fini(parser, on_cell, on_row, reader) == 0 &&
                    !reader->has_swallowed_rows) ||
                   FAIL(error, "a quote that opens in this row is never closed");
        }
        if (!reader->row_line && text_trim(piece).size)
            reader->row_line = reader->line;
        reader->row_bytes += piece.size;
        if (reader->row_bytes > LIMIT_RECORD_BYTES)
            return FAIL(error, "a row is longer than the limit of %d MiB",
                        LIMIT_RECORD_BYTES / MEBIBYTE);
        bool is_parsed =
            csv_parse(parser, piece.data, piece.size, on_cell, on_row, reader) == piece.size;
        if (!is_parsed || reader->has_swallowed_rows) {
            if (!is_parsed && csv_error(parser) != CSV_EPARSE)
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

bool csv_read_table(Input *input, HeaderTest *is_header, const void *context, CsvTable *table,
                    Error *error) {
    CsvReader reader = {.table = table, .error = error, .line = 1};
    Header header;
    if (!input_fill(input, HEADER_WITHIN_BYTES, error))
        return false;
    if (bytes_start_with(input->window, BYTES("-[ RECORD ")))
        return FAIL(error, "this is psql's expanded display; turn that off with \\x, or use --csv");
    if (!find_header(input->window, is_header, context, &reader.cells, &header))
        return FAIL(
            error, "expected a table with a header, separated by commas, semicolons, tabs or bars; "
                   "or JSON or Candid text. A journal or cash book that is a log needs --pattern");
    take_titles(&reader, input, header);
    table->separator = header.separator;
    if (!header.separator)
        return drawn_read_rows(input, arena_copy(&table->arena, header.rule), reader.line, table,
                               error);
    struct csv_parser *parser = allocate_holder(sizeof *parser, close_parser);
    /* Databases quote nothing between tabs or bars, so there a quote within a cell is only a quote.
     */
    reader.is_lenient = text_contains(BYTES("\t|"), table->separator);
    csv_init(parser, reader.is_lenient ? CSV_STRICT_FINI : CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(parser, table->separator);
    csv_set_blk_size(parser, MEBIBYTE);
    if (!header.is_padded)
        csv_set_space_func(parser, is_never_space);
    bool ok = parse_rows(&reader, input, parser) || FAIL_AT(error, "line %" PRIu64, reader.line);
    release(parser);
    return ok;
}

void csv_table_free(CsvTable *table) {
    release(table->rows.items);
    release(table->unmatched_texts.items);
    arena_free(&table->arena);
}
