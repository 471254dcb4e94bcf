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

static void write_cell(FILE *stream, const char *cell, const char *end, Buffer *scratch) {
    scratch->size = 0;
    buffer_append_byte(scratch, '\'');
    text_append_escaped(scratch, bytes_of_text(cell));
    const char *text = buffer_text(scratch);
    text += !needs_text_mark(text + 1);
    /* Quotes also keep a cell whole for a spreadsheet that splits at semicolons. */
    if (strpbrk(text, ",;\" "))
        csv_fwrite(stream, text, strlen(text));
    else
        fputs(text, stream);
    fputs(end, stream);
}

void csv_write_table(FILE *stream, const Table *table, const Remarks *remarks) {
    size_t rows = table->row_count ? table->row_count : 1;
    size_t per_row = (remarks->count + rows - 1) / rows;
    RowCursor row = {.table = table};
    Buffer scratch = {0};
    Buffer joined = {0};
    fwrite(BYTE_ORDER_MARK.data, 1, BYTE_ORDER_MARK.size, stream);
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].key)
            fprintf(stream, "%s,", table->columns[i].key);
    fputs("report_notes\r\n", stream);
    for (size_t number = 0; next_row(&row) || !number; number++) {
        for (size_t i = 0; i < table->column_count; i++)
            if (table->columns[i].key)
                write_cell(stream, cell_for_sheets(row.cells[i], &row.arena), ",", &scratch);
        joined.size = 0;
        for (size_t i = number * per_row; i < min_size((number + 1) * per_row, remarks->count); i++)
            buffer_printf(&joined, "%s%s", joined.size ? " | " : "", remarks->items[i]);
        write_cell(stream, buffer_text(&joined), "\r\n", &scratch);
    }
}
