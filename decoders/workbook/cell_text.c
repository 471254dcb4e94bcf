#include "decoders/workbook/cell_text.h"

#include "decoders/value/date.h"
#include "decoders/value/text.h"

#include <glib.h>
#include <math.h>

/* ECMA-376 part 1, 18.8.30, with those of East Asia and Thailand. */
Shows shows_by_format_id(uint64_t id) {
    static const struct {
        uint8_t first;
        uint8_t last;
        Shows shows;
    } ranges[] = {{9, 10, SHOWS_PERCENT}, {14, 17, SHOWS_DAY},   {18, 22, SHOWS_CLOCK},
                  {27, 31, SHOWS_DAY},    {32, 33, SHOWS_CLOCK}, {34, 36, SHOWS_DAY},
                  {45, 47, SHOWS_CLOCK},  {50, 58, SHOWS_DAY},   {67, 68, SHOWS_PERCENT},
                  {71, 74, SHOWS_DAY},    {75, 80, SHOWS_CLOCK}, {81, 81, SHOWS_DAY}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (id >= ranges[i].first && id <= ranges[i].last)
            return ranges[i].shows;
    return SHOWS_NUMBER;
}

/* The length of a quoted text, an escaped character, a colour or a locale; else 0. */
static size_t literal_length(const char *code) {
    if (strchr("\\_*", *code))
        return code[1] ? 2 : 1;
    if (*code != '"' && *code != '[')
        return 0;
    const char *end = strchr(code + 1, *code == '[' ? ']' : '"');
    return end ? (size_t)(end - code) + 1 : strlen(code);
}

/* Only its first section counts. A place for a digit makes it a number's, whatever its letters. */
Shows shows_by_format_code(const char *code) {
    Shows shows = SHOWS_NUMBER;
    bool has_digit = false;
    for (size_t size = 0; *code && *code != ';'; code += size ? size : 1) {
        size = literal_length(code);
        uint8_t letter = size ? ' ' : to_lower((uint8_t)*code);
        if (letter == '%')
            return SHOWS_PERCENT;
        if (letter == 's' && code[1] == '.') /* the fraction of a second */
            size = 2 + strspn(code + 2, "0");
        has_digit |= strchr("0#?", letter) != NULL;
        if (strchr("hs", letter))
            shows = SHOWS_CLOCK;
        else if (strchr("ymd", letter) && !shows)
            shows = SHOWS_DAY;
    }
    return has_digit ? SHOWS_NUMBER : shows;
}

/* Most numbers are stored just as they would come out. */
static bool is_plain(Bytes number) {
    size_t points = 0;
    number = bytes_after(number, bytes_start_with(number, BYTES("-")));
    if (!number.size || number.size > NUMBER_CELL_DIGITS || !is_digit(number.data[0]) ||
        (number.data[0] == '0' && !bytes_start_with(number, BYTES("0."))))
        return false;
    for (size_t i = 0; i < number.size; i++)
        if (!is_digit(number.data[i]) && (number.data[i] != '.' || points++))
            return false;
    return !points || number.data[number.size - 1] > '0';
}

static bool read_double(Bytes stored, double *out) {
    char text[400];
    char *end = NULL;
    if (!stored.size || stored.size >= sizeof text)
        return false;
    memcpy(text, stored.data, stored.size);
    text[stored.size] = '\0';
    *out = strtod(text, &end);
    return !*end && strspn(text, "0123456789+-.eE") == stored.size && isfinite(*out);
}

/* `shift` moves the point to the right. */
static void append_decimal(Buffer *out, double value, long shift) {
    char text[32]; /* d.dddddddddddddde+x */
    if (value < 0)
        buffer_append_byte(out, '-');
    snprintf(text, sizeof text, "%.*e", NUMBER_CELL_DIGITS - 1, fabs(value));
    long whole = *text == '0' ? 1 : strtol(text + NUMBER_CELL_DIGITS + 2, NULL, 10) + 1 + shift;
    long count = NUMBER_CELL_DIGITS;
    const char *digits = text + 1;
    text[1] = text[0];
    while (count && digits[count - 1] == '0')
        count--;
    for (long place = whole > 0 ? 0 : whole - 1; place < whole || place < count; place++) {
        if (place == whole)
            buffer_append_byte(out, '.');
        buffer_append_byte(out, place >= 0 && place < count ? (uint8_t)digits[place] : '0');
    }
}

/* The count from 1900 takes that for a leap year, so it is right only from March of it. */
static bool append_date(Buffer *out, double days, Shows shows, bool counts_from_1904) {
    enum {
        DAYS_1900_TO_1970 = 25569,
        DAYS_1900_TO_1904 = 1462,
        DAYS_1900_TO_9999 = 2958000,
        DAY_SECONDS = 86400
    };
    if (days < 0 || days > DAYS_1900_TO_9999)
        return false;
    /* To the nearest second, but 23:59:59.7 stays in its day. */
    uint64_t milliseconds = (uint64_t)(days * DAY_SECONDS * 1000 + 0.5);
    uint32_t day = (uint32_t)(milliseconds / 1000 / DAY_SECONDS);
    size_t second =
        min_size((milliseconds + 500) / 1000 - (uint64_t)day * DAY_SECONDS, DAY_SECONDS - 1);
    GDate date = {0};
    g_date_set_julian(&date, day + DAY_OF_1970 - DAYS_1900_TO_1970 +
                                 (counts_from_1904 ? DAYS_1900_TO_1904 : 0));
    if (day)
        buffer_printf(out, "%04d-%02d-%02d", g_date_get_year(&date), (int)g_date_get_month(&date),
                      g_date_get_day(&date));
    if (!day || second || shows == SHOWS_CLOCK)
        buffer_printf(out, "%s%02zu:%02zu:%02zu", day ? " " : "", second / 3600, second / 60 % 60,
                      second % 60);
    return true;
}

bool number_cell_append(Buffer *out, Bytes stored, Shows shows, bool counts_from_1904) {
    double value = 0;
    if (shows == SHOWS_NUMBER && is_plain(stored)) {
        buffer_append(out, stored);
        return true;
    }
    if (!read_double(stored, &value))
        return false;
    if (shows < SHOWS_DAY || !append_date(out, value, shows, counts_from_1904))
        append_decimal(out, value, shows == SHOWS_PERCENT ? 2 : 0);
    if (shows == SHOWS_PERCENT)
        buffer_append_byte(out, '%');
    return true;
}

void date_cell_append(Buffer *out, Bytes stored, Shows shows) {
    const size_t day = sizeof "2026-10-31" - 1;
    const size_t second = sizeof "2026-10-31T13:00:00" - 1;
    size_t end = min_size(second, stored.size);
    while (end < stored.size && (stored.data[end] == '.' || is_digit(stored.data[end])))
        end++;
    bool is_day = shows != SHOWS_CLOCK && end == stored.size && end >= second &&
                  bytes_start_with(bytes_after(stored, day), BYTES("T00:00:00"));
    /* Excel writes more decimals than nanoseconds have. */
    buffer_append(out, bytes_of(stored.data, is_day ? day : min_size(end, second + 10)));
    buffer_append(out, bytes_after(stored, end));
}

enum {
    ESCAPE_BYTES = sizeof "_x000D_" - 1
};

/* The UTF-16 unit that the text starts by escaping, or -1. */
static int32_t escaped_unit(Bytes text) {
    int32_t unit = 0;
    if (text.size < ESCAPE_BYTES || !bytes_start_with(text, BYTES("_x")) ||
        text.data[ESCAPE_BYTES - 1] != '_')
        return -1;
    for (size_t i = 2; i < ESCAPE_BYTES - 1; i++) {
        if (hex_digit(text.data[i]) < 0)
            return -1;
        unit = unit * 16 + hex_digit(text.data[i]);
    }
    return unit;
}

/* Gives the bytes taken, or 0. Half a surrogate pair stays as it is written. */
static size_t append_escape(Buffer *out, Bytes text) {
    enum {
        HIGH = 0xd800,
        LOW = 0xdc00,
        PAST_LOW = 0xe000
    };
    int32_t unit = escaped_unit(text);
    if (unit >= 0 && (unit < HIGH || unit >= PAST_LOW)) {
        utf8_append(out, (uint32_t)unit);
        return ESCAPE_BYTES;
    }
    int32_t low = unit >= HIGH && unit < LOW ? escaped_unit(bytes_after(text, ESCAPE_BYTES)) : -1;
    if (low < LOW || low >= PAST_LOW)
        return 0;
    utf8_append(out, (uint32_t)(0x10000 + ((unit - HIGH) << 10) + low - LOW));
    return (size_t)2 * ESCAPE_BYTES;
}

void text_cell_append(Buffer *out, Bytes stored) {
    for (size_t size = 0; stored.size; stored = bytes_after(stored, size)) {
        size = append_escape(out, stored);
        if (size)
            continue;
        const uint8_t *next = memchr(stored.data + 1, '_', stored.size - 1);
        size = next ? (size_t)(next - stored.data) : stored.size;
        buffer_append(out, bytes_of(stored.data, size));
    }
}
