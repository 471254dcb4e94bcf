/* What one cell of a sheet says. */
#include "decoders/csv/sheet.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"
#include "decoders/value/timestamp.h"

/* An East Asian keyboard types U+FF01 to U+FF5E in place of ASCII. */
static Bytes with_narrow_characters(Bytes cell) {
    enum {
        FIRST_WIDE = 0xff01,
        LAST_WIDE = 0xff5e,
        WIDE_LEAD_BYTE = 0xef
    };
    Buffer narrow = {0};
    if (!text_contains(cell, WIDE_LEAD_BYTE) || !utf8_is_valid(cell))
        return cell;
    for (uint32_t character = 0; cell.size;) {
        cell = bytes_after(cell, utf8_decode(cell, &character));
        utf8_append(&narrow, character >= FIRST_WIDE && character <= LAST_WIDE
                                 ? character - FIRST_WIDE + '!'
                                 : character);
    }
    return bytes_of_text(arena_adopt(lasting(), &narrow));
}

Bytes cell_clean(Bytes cell, Holds holds) {
    /* Taken for a key, one of these would make every row an attempt at the same payment. */
    static const char *const placeholders[] = {"NULL", "null", "(null)", "[NULL]", "\\N",
                                               "None", "NaN",  "nan",    "N/A",    "n/a",
                                               "#N/A", "-",    NULL};
    if (holds == HOLDS_TEXT)
        return bytes_are(cell, "\\N") ? bytes_of(cell.data, 0) : cell;
    cell = cell_trim(holds <= HOLDS_NAME ? cell : with_narrow_characters(cell));
    if (cell.size >= 3 && bytes_start_with(cell, BYTES("=\"")) && cell.data[cell.size - 1] == '"')
        return bytes_of(cell.data + 2, cell.size - 3);
    /* The second is how PostgreSQL's COPY escapes \x. */
    if (holds >= HOLDS_DIGITS && ((cell.size > 1 && cell.data[0] == '\'' &&
                                   (is_digit(cell.data[1]) || cell.data[1] == '-')) ||
                                  bytes_start_with(cell, BYTES("\\\\x"))))
        return bytes_after(cell, 1);
    if (holds == HOLDS_ID || !cell.size || cell.size > strlen("(null)") || is_digit(cell.data[0]))
        return cell;
    return is_one_of(cell, placeholders) ? bytes_of(cell.data, 0) : cell;
}

Bytes sheet_cell(const Sheet *sheet, const SheetRow *row, size_t field) {
    size_t column = (size_t)row->header->column[field];
    return column < row->source->count
               ? cell_clean(row->source->cells[column], sheet->layout->fields[field].holds)
               : (Bytes){0};
}

Bytes sheet_value(const Sheet *sheet, const SheetRow *row, size_t field) {
    Bytes cell = sheet_cell(sheet, row, field);
    return cell.size ? cell : sheet->defaults[field];
}

bool row_is_remark(const CsvRow *row) {
    if (row->record)
        return false;
    Bytes first = text_trim(row->cells[0]);
    return (row->count == 1 &&
            (text_contains(first, ' ') || bytes_start_with(first, BYTES("```")))) ||
           (row->count == 2 && bytes_start_with(first, BYTES("(")) &&
            row->cells[1].data[row->cells[1].size - 1] == ')');
}

/* A spreadsheet writes a fee of 0.0001 as 1E-04. With a positive exponent, digits may have been
 * lost unless they reach down to the token's last decimal. */
static Bytes without_exponent(Bytes cell, unsigned *decimals) {
    size_t mark = 0;
    size_t fraction = 0;
    uint64_t places = 0;
    Error is_none;
    for (; mark < cell.size && to_lower(cell.data[mark]) != 'e'; mark++)
        fraction = is_digit(cell.data[mark]) ? fraction + 1 : 0;
    if (mark + 2 >= cell.size || cell.size > mark + 4 ||
        !u64_parse(bytes_after(cell, mark + 2), &places, &is_none))
        return cell;
    if (cell.data[mark + 1] == '-' && places <= *decimals)
        *decimals -= (unsigned)places;
    else if (cell.data[mark + 1] == '+' && fraction < mark && fraction >= *decimals + places)
        *decimals += (unsigned)places;
    else
        return cell;
    return bytes_of(cell.data, mark);
}

bool sheet_tokens(const Sheet *sheet, Bytes cell, unsigned decimals, Arena *arena, Bytes *digits,
                  Error *error) {
    if (!sheet_fit_number(sheet, &cell, decimals, arena, error))
        return false;
    cell = without_exponent(cell, &decimals);
    /* Some programs write a decimal comma in quotes, even between commas. */
    return cell_to_base_units(cell, text_contains(cell, ',') ? &sheet->shown : &sheet->presumed,
                              decimals, arena, digits, error);
}

/* From 2001 to 2286, the number of digits gives the unit. */
static bool read_epoch(const Sheet *sheet, Bytes cell, uint64_t *out) {
    Arena scratch = {0};
    Error is_no_number;
    Bytes digits;
    bool is_read = false;
    for (unsigned decimals = 0; !is_read && decimals <= 9; decimals += 3)
        is_read = sheet_tokens(sheet, cell, decimals, &scratch, &digits, &is_no_number) &&
                  digits.size == 19 && digits.data[0] != '0' &&
                  u64_parse(digits, out, &is_no_number);
    arena_free(&scratch);
    return is_read;
}

bool sheet_date(const Sheet *sheet, Bytes cell, Date *out, Error *error) {
    *out = (Date){.has_clock = true, .has_zone = true};
    if (!text_contains(cell, ':') && read_epoch(sheet, cell, &out->time))
        return true;
    if (date_parse(cell, sheet->dates, out, error))
        return date_place(out, &sheet->mapping->zone, error);
    /* No option mends a table that shows both orders. */
    Error again;
    if (!sheet->dates.day_comes_first && !sheet->dates.month_comes_first &&
        date_parse(cell, (DateStyle){.day_comes_first = true}, out, &again))
        return FAIL(error,
                    "\"%.*s\" is ambiguous: nothing shows whether its day or its month comes "
                    "first; give --date-order day, or --date-order month",
                    QUOTED(cell));
    return false;
}
