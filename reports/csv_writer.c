#include "reports/csv_writer.h"

#include "decoders/value/text.h"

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

void csv_cell(CsvWriter *csv, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&csv->cell, format, arguments);
    va_end(arguments);
    buffer_append_byte(&csv->escaped, '\'');
    text_append_escaped(&csv->escaped, buffer_bytes(&csv->cell));
    const char *marked = buffer_text(&csv->escaped);
    const char *text = *marked && !needs_text_mark(marked + 1) ? marked + 1 : marked;
    if (csv->in_row)
        fputc(',', csv->stream);
    /* Quotes also keep a cell whole for a spreadsheet that splits at semicolons. */
    if (strpbrk(text, ",;\" "))
        csv_fwrite(csv->stream, text, strlen(text));
    else
        fputs(text, csv->stream);
    csv->cell.size = csv->escaped.size = 0;
    csv->in_row = true;
}

void csv_end_row(CsvWriter *csv) {
    fputs("\r\n", csv->stream);
    csv->in_row = false;
}

bool csv_finish(CsvWriter *csv, Error *error) {
    bool failed = csv->cell.failed || csv->escaped.failed;
    buffer_free(&csv->cell);
    buffer_free(&csv->escaped);
    return !failed || FAIL_MEMORY(error);
}
