#include "decoders/value/text.h"
#include "reports/writers/writers.h"

#include <csv.h>

/* From 12 digits on a spreadsheet shows an exponent, and from 16 it rounds. */
enum {
    MOST_SAFE_DIGITS = 11
};

static bool needs_text_mark(const char *cell) {
    const char *start = cell + strspn(cell, " ");
    if (*start && strchr("=+-@'", *start))
        return true;
    size_t length = strlen(cell);
    bool looks_numeric = length && strspn(cell, "0123456789.eE+-") == length && is_digit(cell[0]);
    bool is_plain = strspn(cell, "0123456789.") == length && !(cell[0] == '0' && is_digit(cell[1]));
    return looks_numeric && !(is_plain && length - (strchr(cell, '.') != NULL) <= MOST_SAFE_DIGITS);
}

static void write_cell(FILE *stream, const char *cell, bool is_number, Buffer *scratch) {
    scratch->size = 0;
    buffer_append_byte(scratch, '\'');
    text_append_escaped(scratch, bytes_of_text(cell));
    const char *text = buffer_text(scratch);
    text += is_number || !needs_text_mark(text + 1);
    /* Quotes also keep a cell whole for a spreadsheet that splits at semicolons. */
    if (strpbrk(text, ",;\" "))
        csv_fwrite(stream, text, strlen(text));
    else
        fputs(text, stream);
}

/* With a NULL `row`, the header. */
static void write_row(FILE *stream, const Table *table, RowCursor *row, Buffer *scratch) {
    const char *separator = "";
    for (size_t i = 0; i < table->column_count; i++) {
        if (!table->columns[i].key)
            continue;
        fputs(separator, stream);
        separator = ",";
        write_cell(stream,
                   row ? cell_for_sheets(row->cells[i], &row->arena) : table->columns[i].key,
                   row && row->cells[i].kind == CELL_SUMMAND, scratch);
    }
    fputs("\r\n", stream);
}

void csv_write_table(FILE *stream, const Table *table) {
    Buffer scratch = {0};
    fwrite(BYTE_ORDER_MARK.data, 1, BYTE_ORDER_MARK.size, stream);
    write_row(stream, table, NULL, &scratch);
    for (RowCursor row = {.table = table}; next_row(&row);)
        write_row(stream, table, &row, &scratch);
}
