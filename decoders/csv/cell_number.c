/* Numbers as a spreadsheet shows them: grouped, and with a decimal mark that depends on the locale.
 * "1,500" is 1500 or 1.5, so such a cell is read only if the rest of the table settles it. */
#include "decoders/csv/sheet.h"
#include "decoders/value/text.h"

#define MINUS_SIGN "\xe2\x88\x92"
#define EN_DASH "\xe2\x80\x93"
#define EM_DASH "\xe2\x80\x94"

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
    *cell = cell_trim(bytes_of(cell->data + strlen(before), cell->size - both));
    return true;
}

Bytes cell_magnitude(Bytes cell, bool *is_negative) {
    bool is_bare = !cell.size || (is_digit(cell.data[0]) && is_digit(cell.data[cell.size - 1]));
    *is_negative =
        !is_bare && !take_ends(&cell, "+", "") &&
        (take_ends(&cell, "-", "") || take_ends(&cell, MINUS_SIGN, "") ||
         take_ends(&cell, EN_DASH, "") || take_ends(&cell, "(", ")") || take_ends(&cell, "", "-"));
    return cell;
}

static void take_side(Money *money) {
    static const char *const sides[][2] = {
        {"Dr", "Cr"}, {"DR", "CR"}, {"dr", "cr"}, {"Dr.", "Cr."}, {"S", "H"}};
    for (size_t i = 0; i < 2 * COUNT_OF(sides) && !money->has_side; i++) {
        const char *side = sides[i / 2][i % 2];
        Bytes rest = money->digits;
        money->has_side = take_ends(&rest, "", side) &&
                          !is_letter(money->digits.data[money->digits.size - strlen(side) - 1]);
        if (money->has_side)
            *money = (Money){rest, .is_negative = i % 2, .has_side = true};
    }
}

/* False if that makes two signs, which nobody means. */
static bool take_sign(Money *money) {
    bool is_negative = false;
    /* A dash for the decimals is no minus. */
    static const char *const endings[] = {".-", ",-", "." EN_DASH, "," EN_DASH};
    for (size_t i = 0; i < COUNT_OF(endings) && !take_ends(&money->digits, "", endings[i]);)
        i++;
    money->digits = cell_magnitude(money->digits, &is_negative);
    if (is_negative && (money->is_negative || money->has_side))
        return false;
    money->is_negative |= is_negative;
    return true;
}

/* The length of a letter or a currency's sign at the start, or 0. */
static size_t unit_character(Bytes text) {
    static const char *const signs[] = {"$", "£", "¥", "€", "₿", "Ξ"};
    if (!text.size || is_digit(text.data[0]))
        return 0;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (bytes_start_with(text, bytes_of_text(signs[i])))
            return strlen(signs[i]);
    return is_letter(text.data[0]);
}

static size_t unit_length(Bytes text) {
    size_t size = 0;
    for (size_t step = 0; (step = unit_character(bytes_after(text, size)));)
        size += step;
    return size + (size == strlen("Fr") && bytes_start_with(text, BYTES("Fr.")));
}

/* It stands before the number, or after it. */
static void take_unit(Money *money) {
    Bytes cell = money->digits;
    size_t start = 0;
    while (start < cell.size && !unit_character(bytes_after(cell, start)))
        start++;
    Bytes unit = bytes_of(cell.data + start, unit_length(bytes_after(cell, start)));
    if (unit.size == cell.size || (start && start + unit.size < cell.size))
        return;
    money->unit = unit;
    money->digits = cell_trim(start ? bytes_of(cell.data, start) : bytes_after(cell, unit.size));
}

static bool is_plain(Bytes cell) {
    for (size_t i = 0; i < cell.size; i++)
        if (!is_digit(cell.data[i]) && cell.data[i] != '.' && cell.data[i] != ',')
            return false;
    return true;
}

static bool is_dash(Bytes cell) {
    return bytes_are(cell, "-") || bytes_are(cell, EN_DASH) || bytes_are(cell, EM_DASH);
}

Money cell_as_money(Bytes cell) {
    Money money = {.digits = cell};
    if (is_plain(cell))
        return money;
    take_side(&money);
    bool is_sound = take_sign(&money);
    /* In "$ -" the dash is an accountant's 0, and was taken for a sign. */
    if (unit_length(money.digits) == money.digits.size && cell.data[cell.size - 1] == '-')
        return (Money){BYTES("0"), .unit = money.digits};
    take_unit(&money);
    if (is_dash(money.digits))
        return (Money){BYTES("0"), .unit = money.unit};
    return is_sound && take_sign(&money) ? money : (Money){.digits = cell};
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

Bytes cell_trim(Bytes cell) {
    const Bytes space = BYTES("\xc2\xa0");
    for (cell = text_trim(cell); bytes_start_with(cell, space);)
        cell = text_trim(bytes_after(cell, space.size));
    while (cell.size >= space.size && bytes_equal(bytes_after(cell, cell.size - space.size), space))
        cell = text_trim(bytes_of(cell.data, cell.size - space.size));
    return cell;
}
