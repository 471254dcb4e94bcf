#include "decoders/value/timestamp.h"

#include "decoders/value/date.h"
#include "decoders/value/nat.h"
#include "decoders/value/text.h"

#include <glib.h>
#include <time.h>

static const struct {
    const char *name;
    uint64_t length;
} units[] = {{"d", DAY},      {"h", HOUR},  {"m", MINUTE}, {"s", SECOND},
             {"ms", 1000000}, {"us", 1000}, {"ns", 1}};

bool time_parse(Bytes text, uint64_t *out, Error *error) {
    Date date;
    if (!text_contains(text, ':') && !text_contains(text, '-') && !text_contains(text, '/'))
        return u64_parse(text, out, error);
    if (!date_parse(text, (DateStyle){0}, &date, error))
        return false;
    *out = date.time;
    return date.has_zone || FAIL(error, "\"%.*s\" has no time %s; %s", QUOTED(text),
                                 date.has_clock ? "zone" : "of day",
                                 date.has_clock ? "add Z for UTC, or an offset such as +02:00"
                                                : "write it as 2026-10-10T13:00:00Z");
}

bool time_check_unit(uint64_t time, Error *error) {
    return time >= SECOND * SECOND ||
           FAIL(error,
                "%" PRIu64 " is below 10^18, so it is not a time in nanoseconds; convert it from "
                "seconds or milliseconds",
                time);
}

/* Not by gmtime, which counts leap seconds under some values of TZ. */
TimeText time_text(uint64_t time) {
    TimeText out;
    GDate date = {0};
    g_date_set_julian(&date, (guint32)(time / DAY + DAY_OF_1970));
    snprintf(out.text, sizeof out.text, "%d-%02d-%02d %02d:%02d:%02d UTC", g_date_get_year(&date),
             (int)g_date_get_month(&date), g_date_get_day(&date), (int)(time / HOUR % 24),
             (int)(time / MINUTE % 60), (int)(time / SECOND % 60));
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
