#include "decoders/value/timestamp.h"

#include "decoders/value/nat.h"
#include "decoders/value/text.h"

#include <time.h>

static const struct {
    const char *name;
    uint64_t length;
} units[] = {{"d", DAY},      {"h", HOUR},  {"m", MINUTE}, {"s", SECOND},
             {"ms", 1000000}, {"us", 1000}, {"ns", 1}};

static bool take_one_of(Bytes *text, const char *characters) {
    if (!text->size || !text_contains(bytes_of_text(characters), text->data[0]))
        return false;
    *text = bytes_after(*text, 1);
    return true;
}

static bool take_digits(Bytes *text, size_t count, int *out) {
    *out = 0;
    for (size_t i = 0; i < count; i++) {
        if (i >= text->size || !is_digit(text->data[i]))
            return false;
        *out = *out * 10 + text->data[i] - '0';
    }
    *text = bytes_after(*text, count);
    return true;
}

static bool take_date_and_time(Bytes *text, int64_t *seconds) {
    struct tm given = {0};
    if (!(take_digits(text, 4, &given.tm_year) && take_one_of(text, "-") &&
          take_digits(text, 2, &given.tm_mon) && take_one_of(text, "-") &&
          take_digits(text, 2, &given.tm_mday) && take_one_of(text, "Tt ") &&
          take_digits(text, 2, &given.tm_hour) && take_one_of(text, ":") &&
          take_digits(text, 2, &given.tm_min) && take_one_of(text, ":") &&
          take_digits(text, 2, &given.tm_sec)))
        return false;
    given.tm_year -= 1900;
    given.tm_mon -= 1;
    struct tm normal = given; /* timegm turns 30 February into March, which gives it away */
    *seconds = timegm(&normal);
    return normal.tm_mon == given.tm_mon && normal.tm_mday == given.tm_mday &&
           normal.tm_hour == given.tm_hour && normal.tm_min == given.tm_min;
}

static bool take_fraction(Bytes *text, uint64_t *nanoseconds) {
    *nanoseconds = 0;
    if (!take_one_of(text, "."))
        return true;
    uint64_t weight = SECOND;
    for (int digit = 0; weight > 1 && take_digits(text, 1, &digit);) {
        weight /= 10;
        *nanoseconds += weight * (uint64_t)digit;
    }
    return weight < SECOND;
}

/* Z or +hh:mm, and what databases print: UTC, +hh and +hhmm. */
static bool parse_zone(Bytes text, int64_t *offset) {
    *offset = 0;
    if (bytes_are(text, "Z") || bytes_are(text, "z") || bytes_are(text, "UTC"))
        return true;
    int sign = bytes_start_with(text, bytes_of_text("-")) ? -1 : 1;
    int hours = 0;
    int minutes = 0;
    if (!take_one_of(&text, "+-") || !take_digits(&text, 2, &hours))
        return false;
    if ((take_one_of(&text, ":") || text.size) && !take_digits(&text, 2, &minutes))
        return false;
    *offset = (int64_t)sign * (hours * 60 + minutes) * 60;
    return !text.size && hours < 24 && minutes < 60;
}

bool time_parse(Bytes text, uint64_t *out, Error *error) {
    if (!text_contains(text, ':') && !text_contains(text, '-') && !text_contains(text, '/'))
        return u64_parse(text, out, error);
    Bytes rest = text;
    int64_t seconds = 0;
    int64_t offset = 0;
    uint64_t fraction = 0;
    bool dated = take_date_and_time(&rest, &seconds) && take_fraction(&rest, &fraction);
    if (dated && !rest.size)
        return FAIL(error, "\"%.*s\" has no time zone; add Z for UTC, or an offset such as +02:00",
                    QUOTED(text));
    if (!dated || !parse_zone(text_trim(rest), &offset))
        return FAIL(error,
                    "expected nanoseconds or an RFC 3339 time with its zone, such as "
                    "2026-10-10T13:00:00Z, found \"%.*s\"",
                    QUOTED(text));
    if (__builtin_mul_overflow(seconds - offset, SECOND, out) ||
        __builtin_add_overflow(*out, fraction, out))
        return FAIL(error, "\"%.*s\" is outside the years 1970 to 2554", QUOTED(text));
    return true;
}

bool time_check_unit(uint64_t time, Error *error) {
    return time >= SECOND * SECOND ||
           FAIL(error,
                "%" PRIu64 " is below 10^18, so it is not a time in nanoseconds; convert it from "
                "seconds or milliseconds",
                time);
}

TimeText time_text(uint64_t time) {
    TimeText out = {""};
    time_t seconds = (time_t)(time / SECOND);
    struct tm parts;
    if (gmtime_r(&seconds, &parts))
        strftime(out.text, sizeof out.text, "%Y-%m-%d %H:%M:%S UTC", &parts);
    return out;
}

TimeText time_text_exact(uint64_t time) {
    TimeText out = time_text(time);
    char *zone = strrchr(out.text, ' ');
    if (zone && time % SECOND)
        snprintf(zone, sizeof out.text - (size_t)(zone - out.text), ".%09" PRIu64 " UTC",
                 time % SECOND);
    return out;
}

static Bytes take_while(Bytes *text, bool (*wanted)(int)) {
    Bytes taken = bytes_of(text->data, 0);
    while (taken.size < text->size && wanted(text->data[taken.size]))
        taken.size++;
    *text = text_trim(bytes_after(*text, taken.size));
    return taken;
}

bool duration_parse(Bytes text, uint64_t *out, Error *error) {
    *out = 0;
    Bytes rest = text;
    do {
        Bytes digits = take_while(&rest, is_digit);
        Bytes name = take_while(&rest, is_letter);
        size_t unit = 0;
        while (unit < COUNT_OF(units) && !bytes_are(name, units[unit].name))
            unit++;
        if (!digits.size || unit == COUNT_OF(units))
            return FAIL(error, "expected a duration such as 24h2m, 5m or 0s, found \"%.*s\"",
                        QUOTED(text));
        uint64_t part = 0;
        if (!u64_parse(digits, &part, error) ||
            __builtin_mul_overflow(part, units[unit].length, &part) ||
            __builtin_add_overflow(*out, part, out))
            return FAIL(error, "\"%.*s\" is longer than 584 years", QUOTED(text));
    } while (rest.size);
    return true;
}

TimeText duration_text(uint64_t duration) {
    TimeText out = {"0s"};
    size_t used = 0;
    /* Windows are spoken of in hours, so days start at two. */
    for (size_t unit = duration < 2 * DAY; unit < COUNT_OF(units); unit++) {
        uint64_t count = duration / units[unit].length;
        duration %= units[unit].length;
        if (count)
            used += (size_t)snprintf(out.text + used, sizeof out.text - used, "%" PRIu64 "%s",
                                     count, units[unit].name);
    }
    return out;
}

uint64_t wall_time(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}
