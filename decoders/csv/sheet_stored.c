/* What a workbook's cell may be, depending on the field that is read from it. */
#include "decoders/csv/sheet.h"
#include "decoders/value/text.h"
#include "decoders/workbook/workbook.h"

enum {
    /* A sum whose last digits are noise keeps at least so many. */
    NOISY_DIGITS = 13
};

#define USE_TEXT "format the column as text, and fill it again from its source"

static size_t count_whole_digits(Bytes number) {
    const uint8_t *point = memchr(number.data, '.', number.size);
    return point ? (size_t)(point - number.data) : number.size;
}

static size_t count_significant(Bytes number) {
    size_t count = 0;
    for (size_t i = 0; i < number.size; i++)
        count += is_digit(number.data[i]) && (count || number.data[i] != '0');
    return count;
}

static bool take_number(Sheet *sheet, Holds holds, Bytes *cell, Error *error) {
    size_t sign = cell->data[0] == '-';
    size_t whole = count_whole_digits(*cell);
    size_t digits = count_significant(*cell);
    if (whole - sign > NUMBER_CELL_DIGITS)
        return FAIL(error,
                    "%.*s is stored as a number, of which a spreadsheet keeps %d digits; " USE_TEXT,
                    QUOTED(*cell), NUMBER_CELL_DIGITS);
    /* Its point never groups, so 1.234 becomes 1.2340, which no locale reads otherwise. */
    if (holds >= HOLDS_DIGITS && cell->size == whole + 4 && whole - sign <= 3)
        *cell =
            bytes_of_text(arena_printf(&sheet->table.arena, "%.*s0", (int)cell->size, cell->data));
    if (holds == HOLDS_AMOUNT && digits >= NOISY_DIGITS)
        dict_put(&sheet->long_numbers, bytes_after(*cell, sign), digits);
    return true;
}

static bool take_cell(Sheet *sheet, Holds holds, const CsvRow *row, size_t column, Error *error) {
    Bytes *cell = &row->cells[column];
    switch (row->stored[column]) {
    case STORED_NUMBER:
        return take_number(sheet, holds, cell, error);
    case STORED_ERROR:
        return FAIL(error, "it holds the error %.*s; mend its formula", QUOTED(*cell));
    case STORED_MERGED:
        return holds != HOLDS_AMOUNT || cell_says_total(*cell) ||
               FAIL(error, "it is merged with the cell above, so its amount may be for one row or "
                           "for each; unmerge them");
    case STORED_COVERED:
        return FAIL(error, "a merged cell hides its value, \"%.*s\"; unmerge them", QUOTED(*cell));
    default:
        return true;
    }
}

bool sheet_take_stored(Sheet *sheet, const SheetRow *row, Error *error) {
    for (size_t field = 0; row->source->stored && field < sheet->layout->field_count; field++) {
        const SheetField *own = &sheet->layout->fields[field];
        size_t column = (size_t)row->header->column[field];
        if (column < row->source->count &&
            !take_cell(sheet, own->holds, row->source, column, error))
            return FAIL_AT(error, "%s: %s", sheet_place(sheet, row, own->name), own->name);
    }
    return true;
}

bool sheet_cell_is_typed(const SheetRow *row, size_t field) {
    return !row->source->stored || row->source->stored[row->header->column[field]] == STORED_TEXT;
}

/* Sums of doubles drift: 1000.1 - 1000 is 0.100000000000023. What is within a hundredth of a base
 * unit is that unit. */
static Bytes without_noise(Bytes number, size_t kept, Arena *arena) {
    Bytes rest = bytes_after(number, kept);
    if (bytes_start_with(rest, BYTES("00")))
        return bytes_of(number.data, kept - (number.data[kept - 1] == '.'));
    if (!bytes_start_with(rest, BYTES("99")))
        return number;
    size_t size = kept - (number.data[kept - 1] == '.');
    char *up = (char *)arena_printf(arena, "0%.*s", (int)size, number.data);
    char *at = up + size;
    for (; *at == '9' || *at == '.'; at--)
        *at = *at == '9' ? '0' : '.';
    ++*at;
    return bytes_of_text(up + (*up == '0'));
}

bool sheet_fit_number(const Sheet *sheet, Bytes *cell, unsigned decimals, Arena *arena,
                      Error *error) {
    size_t digits = dict_get(&sheet->long_numbers, *cell);
    if (digits == DICT_MISSING)
        return true;
    size_t whole = count_whole_digits(*cell);
    size_t shown = cell->size - min_size(whole + 1, cell->size);
    bool is_enough = shown >= decimals || (sheet->rounded_to && shown >= *sheet->rounded_to);
    if (digits >= NUMBER_CELL_DIGITS && !is_enough)
        return FAIL(error,
                    "%.*s fills the %d digits that a spreadsheet keeps of a number, so the last of "
                    "the token's %u decimals may be lost; " USE_TEXT,
                    QUOTED(*cell), NUMBER_CELL_DIGITS, decimals);
    Bytes rounded = shown > decimals ? without_noise(*cell, whole + 1 + decimals, arena) : *cell;
    /* As above, three decimals need a fourth. */
    *cell = decimals == 3 && rounded.size == count_whole_digits(rounded) + 4
                ? bytes_of_text(arena_printf(arena, "%.*s0", (int)rounded.size, rounded.data))
                : rounded;
    return true;
}
