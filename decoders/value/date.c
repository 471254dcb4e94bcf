#include "decoders/value/date.h"

#include "decoders/value/text.h"
#include "decoders/value/timestamp.h"

#include <glib.h>
#include <time.h>

typedef struct {
    int value;
    size_t digits;
} Number;

/* A date taken apart, before it is known which number is which. */
typedef struct {
    Number numbers[3];
    size_t count;
    int named_month; /* from 1, or 0 */
    bool has_dots;   /* which only a date with the day first is written with */
    bool has_clock;
    struct tm clock;
    uint64_t nanoseconds;
    bool has_zone;
    int64_t offset;
} Parts;

static bool take_one_of(Bytes *text, const char *characters) {
    bool found = text->size && text_contains(bytes_of_text(characters), text->data[0]);
    *text = bytes_after(*text, found);
    return found;
}

static Number take_number(Bytes *text, size_t most) {
    Number number = {0};
    while (number.digits < min_size(most, text->size) && is_digit(text->data[number.digits]))
        number.value = number.value * 10 + text->data[number.digits++] - '0';
    *text = bytes_after(*text, number.digits);
    return number;
}

static bool take_offset(Bytes *text, int64_t *offset) {
    int sign = bytes_start_with(*text, BYTES("-")) ? -1 : 1;
    if (!take_one_of(text, "+-"))
        return false;
    Number hours = take_number(text, 2);
    bool has_colon = take_one_of(text, ":");
    Number minutes = take_number(text, 2);
    *offset = (int64_t)sign * (hours.value * 60 + minutes.value) * 60;
    return hours.digits == 2 && hours.value < 24 && minutes.value < 60 &&
           (minutes.digits == 2 || (!minutes.digits && !has_colon));
}

static bool names_utc(Bytes word) {
    return text_equal_ignoring_case(word, BYTES("Z")) ||
           text_equal_ignoring_case(word, BYTES("UTC")) ||
           text_equal_ignoring_case(word, BYTES("GMT"));
}

bool offset_parse(Bytes text, int64_t *offset) {
    *offset = 0;
    return names_utc(text) || (take_offset(&text, offset) && !text.size);
}

/* After the hour and its colon. */
static bool take_clock(Bytes *text, Number hour, Parts *parts) {
    Number minute = take_number(text, 2);
    Number second = take_one_of(text, ":") ? take_number(text, 2) : (Number){0, 2};
    Number fraction = take_one_of(text, ".") ? take_number(text, 9) : (Number){0, 9};
    if (parts->has_clock || hour.digits > 2 || minute.digits != 2 || second.digits != 2 ||
        !fraction.digits || (text->size && is_digit(text->data[0])))
        return false;
    parts->has_clock = true;
    parts->clock =
        (struct tm){.tm_hour = hour.value, .tm_min = minute.value, .tm_sec = second.value};
    for (parts->nanoseconds = (uint64_t)fraction.value; fraction.digits < 9; fraction.digits++)
        parts->nanoseconds *= 10;
    return true;
}

/* `starts` are set apart by spaces. */
static bool starts_with_one_of(Bytes word, const char *starts) {
    for (size_t size = 0; *starts; starts += size + (starts[size] == ' ')) {
        size = strcspn(starts, " ");
        if (text_equal_ignoring_case(bytes_of(word.data, min_size(word.size, size)),
                                     bytes_of(starts, size)))
            return true;
    }
    return false;
}

static bool take_word(Bytes word, Parts *parts) {
    /* In English, Dutch, French, German, Italian, Portuguese and Spanish. */
    static const char *const months[] = {"jan jän ene gen",
                                         "feb fev fév",
                                         "mar mär mrz maa mrt",
                                         "apr abr avr",
                                         "may mag mai mei",
                                         "jun juin giu",
                                         "jul juil lug",
                                         "aug aoû ago",
                                         "sep set",
                                         "oct okt ott out",
                                         "nov",
                                         "dec déc dez dic"};
    bool is_pm = text_equal_ignoring_case(word, BYTES("pm"));
    int *hour = &parts->clock.tm_hour;
    if (is_pm || text_equal_ignoring_case(word, BYTES("am"))) {
        bool fits = parts->has_clock && *hour >= 1 && *hour <= 12;
        *hour = *hour % 12 + (is_pm ? 12 : 0);
        return fits;
    }
    for (size_t i = 0; !parts->named_month && i < COUNT_OF(months); i++) {
        parts->named_month = starts_with_one_of(word, months[i]) ? (int)i + 1 : 0;
        if (parts->named_month)
            return true;
    }
    parts->has_zone |= names_utc(word);
    return names_utc(word) || starts_with_one_of(word, "mon tue wed thu fri sat sun") ||
           (word.size <= 2 && starts_with_one_of(word, "t de st nd rd"));
}

static bool take_part(Bytes *text, Parts *parts) {
    uint8_t first = text->data[0];
    if (parts->has_clock &&
        (first == '+' || (first == '-' && parts->count == (parts->named_month ? 2U : 3U)))) {
        parts->has_zone = true;
        return take_offset(text, &parts->offset);
    }
    if (is_letter(first)) {
        Bytes word = bytes_of(text->data, 0);
        while (word.size < text->size &&
               (is_letter(text->data[word.size]) || text->data[word.size] >= 0x80))
            word.size++;
        *text = bytes_after(*text, word.size);
        return take_word(word, parts);
    }
    if (!is_digit(first)) {
        parts->has_dots |= first == '.' && parts->count == 1;
        *text = bytes_after(*text, 1);
        return text_contains(BYTES(" ,./-"), first) || first >= 0x80; /* such as 年 */
    }
    Number number = take_number(text, 5);
    if (take_one_of(text, ":"))
        return take_clock(text, number, parts);
    if (parts->count == COUNT_OF(parts->numbers) || number.digits == 3 || number.digits == 5)
        return false;
    parts->numbers[parts->count++] = number;
    return true;
}

static bool take_apart(Bytes text, Parts *parts) {
    *parts = (Parts){0};
    while (text.size)
        if (!take_part(&text, parts))
            return false;
    return parts->count == (parts->named_month ? 2U : 3U) && (parts->has_clock || !parts->has_zone);
}

static bool starts_with_year(const Parts *parts) {
    return parts->numbers[0].digits == 4;
}

static DateStyle style_shown(const Parts *parts) {
    if (parts->named_month || starts_with_year(parts))
        return (DateStyle){0};
    bool month_comes_first = parts->numbers[1].value > 12;
    return (DateStyle){parts->numbers[0].value > 12 || (parts->has_dots && !month_comes_first),
                       month_comes_first};
}

void date_style_learn(DateStyle *style, Bytes cell) {
    Parts parts;
    DateStyle shown = take_apart(cell, &parts) ? style_shown(&parts) : (DateStyle){0};
    style->day_comes_first |= shown.day_comes_first;
    style->month_comes_first |= shown.month_comes_first;
}

/* False if the order is in doubt, and matters. */
static bool arrange(const Parts *parts, DateStyle style, struct tm *out) {
    const Number *numbers = parts->numbers;
    DateStyle shown = style_shown(parts);
    Number year = numbers[starts_with_year(parts) ? 0 : parts->count - 1];
    style = shown.day_comes_first || shown.month_comes_first ? shown : style;
    bool is_open = !parts->named_month && !starts_with_year(parts);
    bool is_day_first = is_open && style.day_comes_first;
    const Number *rest = numbers + starts_with_year(parts);
    out->tm_year = year.value + (year.digits == 2 ? 100 : -1900);
    out->tm_mon = (parts->named_month ? parts->named_month : rest[is_day_first].value) - 1;
    out->tm_mday = rest[!parts->named_month && !is_day_first].value;
    return !is_open || style.day_comes_first != style.month_comes_first ||
           rest[0].value == rest[1].value;
}

/* Not by timegm, which counts leap seconds under some values of TZ. */
static bool count_seconds(const struct tm *given, int64_t *out) {
    GDateDay day = (GDateDay)given->tm_mday;
    GDateMonth month = (GDateMonth)(given->tm_mon + 1);
    GDateYear year = (GDateYear)(given->tm_year + 1900);
    GDate date = {0};
    if (given->tm_mday != day || !g_date_valid_dmy(day, month, year) || given->tm_hour > 23 ||
        given->tm_min > 59 || given->tm_sec > 59)
        return false;
    g_date_set_dmy(&date, day, month, year);
    int64_t days = (int64_t)g_date_get_julian(&date) - DAY_OF_1970;
    *out = ((days * 24 + given->tm_hour) * 60 + given->tm_min) * 60 + given->tm_sec;
    return true;
}

bool date_parse(Bytes text, DateStyle style, Date *out, Error *error) {
    Parts parts;
    bool is_date = take_apart(text, &parts);
    struct tm given = parts.clock;
    if (is_date && !arrange(&parts, style, &given))
        return FAIL(error,
                    "\"%.*s\" is ambiguous: nothing shows whether its day or its month comes "
                    "first; write dates as 2026-10-31",
                    QUOTED(text));
    int64_t seconds = 0;
    if (!is_date || !count_seconds(&given, &seconds))
        return FAIL(error,
                    "expected a time such as 2026-10-10T13:00:00Z, with UTC or an offset for its "
                    "zone, found \"%.*s\"",
                    QUOTED(text));
    *out = (Date){.has_clock = parts.has_clock, .has_zone = parts.has_zone};
    return (!__builtin_mul_overflow(seconds - parts.offset, SECOND, &out->time) &&
            !__builtin_add_overflow(out->time, parts.nanoseconds, &out->time)) ||
           FAIL(error, "\"%.*s\" is outside the years 1970 to 2554", QUOTED(text));
}
