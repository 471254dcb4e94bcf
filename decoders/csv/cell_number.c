/* Numbers as a spreadsheet shows them: grouped, and with a decimal mark that depends on the locale.
 * "1,500" is 1500 or 1.5, so such a cell is read only if the rest of the table settles it. */
#include "decoders/csv/sheet.h"
#include "decoders/value/text.h"

/* One way to read a cell. */
typedef struct {
    bool valid;
    Bytes whole; /* with its grouping marks */
    Bytes fraction;
} Reading;

static size_t grouping_length(Bytes text, uint8_t decimal_mark) {
    /* Also no-break, thin and narrow spaces, and the typographic apostrophe. */
    static const char *const marks[] = {
        ",", ".", " ", "'", "_", "\xc2\xa0", "\xe2\x80\x89", "\xe2\x80\xaf", "\xe2\x80\x99"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (text.data[0] != decimal_mark && bytes_start_with(text, bytes_of_text(marks[i])))
            return strlen(marks[i]);
    return 0;
}

static size_t count_digits(Bytes text) {
    size_t count = 0;
    while (count < text.size && is_digit(text.data[count]))
        count++;
    return count;
}

/* The last group has three digits, and those before it three, or two as in India. */
static Reading read_with(Bytes cell, uint8_t decimal_mark) {
    size_t at = count_digits(cell);
    size_t last_group = 3;
    bool may_group = at > 0 && at <= 3 && cell.data[0] != '0';
    for (size_t mark = 0; may_group && at < cell.size &&
                          (mark = grouping_length(bytes_after(cell, at), decimal_mark));) {
        last_group = count_digits(bytes_after(cell, at + mark));
        may_group = last_group == 2 || last_group == 3;
        at += mark + last_group;
    }
    Reading reading = {.whole = bytes_of(cell.data, at)};
    if (at + 1 < cell.size && cell.data[at] == decimal_mark)
        reading.fraction = bytes_after(cell, ++at);
    reading.valid =
        cell.size && last_group == 3 && at + count_digits(reading.fraction) == cell.size;
    return reading;
}

static bool take_ends(Bytes *cell, const char *before, const char *after) {
    size_t both = strlen(before) + strlen(after);
    if (cell->size <= both || !bytes_start_with(*cell, bytes_of_text(before)) ||
        !bytes_are(bytes_after(*cell, cell->size - strlen(after)), after))
        return false;
    *cell = text_trim(bytes_of(cell->data + strlen(before), cell->size - both));
    return true;
}

Bytes cell_magnitude(Bytes cell, bool *is_negative) {
    *is_negative = !take_ends(&cell, "+", "") &&
                   (take_ends(&cell, "-", "") || take_ends(&cell, "\xe2\x88\x92", "") ||
                    take_ends(&cell, "(", ")") || take_ends(&cell, "", "-"));
    return cell;
}

static Bytes without_sign_and_symbol(Bytes cell) {
    bool is_negative = false;
    cell = cell_magnitude(cell, &is_negative);
    while (cell.size && is_letter(cell.data[cell.size - 1]))
        cell = text_trim(bytes_of(cell.data, cell.size - 1));
    return cell;
}

bool cell_is_number(Bytes cell) {
    Bytes number = without_sign_and_symbol(cell);
    bool is_remark =
        bytes_start_with(cell, BYTES("(")) && number.size + 2 < cell.size; /* (3 rows) */
    return !is_remark && (read_with(number, '.').valid || read_with(number, ',').valid);
}

void number_style_learn(NumberStyle *style, Bytes cell) {
    cell = without_sign_and_symbol(cell);
    bool as_point = read_with(cell, '.').valid;
    bool as_comma = read_with(cell, ',').valid;
    style->point_is_decimal |= as_point && !as_comma;
    style->comma_is_decimal |= as_comma && !as_point;
}

static bool choose_reading(Bytes cell, const NumberStyle *style, Reading *out, Error *error) {
    Reading as_point = read_with(cell, '.');
    Reading as_comma = read_with(cell, ',');
    *out = as_point.valid ? as_point : as_comma;
    if (!as_point.valid || !as_comma.valid || as_point.fraction.size == as_comma.fraction.size)
        return true;
    if (style && style->point_is_decimal == style->comma_is_decimal)
        return FAIL(error,
                    "%.*s is ambiguous: its mark may group thousands or start decimals; write it "
                    "without grouping",
                    QUOTED(cell));
    if (style ? style->comma_is_decimal : as_point.fraction.size > 0)
        *out = as_comma;
    return true;
}

static Bytes join_digits(Reading reading, size_t zeros, Arena *arena) {
    Buffer digits = {0};
    for (size_t i = 0; i < reading.whole.size; i++)
        if (is_digit(reading.whole.data[i]))
            buffer_append_byte(&digits, reading.whole.data[i]);
    buffer_append(&digits, reading.fraction);
    while (zeros--)
        buffer_append_byte(&digits, '0');
    return bytes_of_text(arena_adopt(arena, &digits));
}

bool cell_to_integer(Bytes cell, const NumberStyle *style, Arena *arena, Bytes *digits,
                     Error *error) {
    Reading reading;
    *digits = cell;
    if (count_digits(cell) == cell.size)
        return true;
    if (!choose_reading(cell, style, &reading, error))
        return false;
    /* A data frame writes 118.0 for a block id. An amount of 5.0 may well mean five tokens. */
    if (!style && bytes_are(reading.fraction, "0"))
        reading.fraction.size = 0;
    if (reading.valid && !reading.fraction.size)
        *digits = join_digits(reading, 0, arena);
    return true;
}

bool cell_to_base_units(Bytes cell, const NumberStyle *style, unsigned decimals, Arena *arena,
                        Bytes *digits, Error *error) {
    Reading reading;
    if (!choose_reading(cell, style, &reading, error))
        return false;
    if (!reading.valid)
        return FAIL(error,
                    "expected a decimal number such as 1.5, with no symbol and not in exponent "
                    "form, found \"%.*s\"",
                    QUOTED(cell));
    while (reading.fraction.size > decimals &&
           reading.fraction.data[reading.fraction.size - 1] == '0')
        reading.fraction.size--;
    if (reading.fraction.size > decimals)
        return FAIL(error, "%.*s has more than the token's %u decimals", QUOTED(cell), decimals);
    *digits = join_digits(reading, decimals - reading.fraction.size, arena);
    return true;
}
