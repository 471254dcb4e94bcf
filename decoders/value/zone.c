#include "decoders/value/zone.h"

#include "decoders/value/text.h"
#include "decoders/value/timestamp.h"

#include <glib.h>

enum {
    SECONDS_IN_DAY = 86400
};

static void close_rules(void *holder) {
    GTimeZone *rules = *(GTimeZone **)holder;
    if (rules)
        g_time_zone_unref(rules);
}

/* GLib would also take what means something else than it seems to: EST has no summer time, UTC+2
 * and Etc/GMT+2 lie west, right/ counts leap seconds, and localtime is the host's. */
static bool names_a_place(Bytes text) {
    size_t area = 0;
    while (area < text.size && is_letter(text.data[area]))
        area++;
    for (size_t i = area; i < text.size; i++)
        if (!is_letter(text.data[i]) && !text_contains(BYTES("/_-"), text.data[i]))
            return false;
    return area && bytes_start_with(bytes_after(text, area), BYTES("/")) &&
           !text_equal_ignoring_case(bytes_of(text.data, area), BYTES("right"));
}

bool zone_parse(const char *text, Zone *out, Error *error) {
    Bytes name = text_trim(bytes_of_text(text));
    *out = (Zone){.name = text};
    if (offset_parse(name, &out->offset))
        return true;
    if (!names_a_place(name))
        return FAIL(error,
                    "expected UTC, an offset such as +02:00, or an area and a city such as "
                    "Europe/Zurich, found \"%.*s\"",
                    QUOTED(name));
    /* GLib misreads Ireland's standing rule, whose summer time is negative. The clocks are
     * London's. */
    const char *file =
        bytes_are(name, "Europe/Dublin") ? "Europe/London" : arena_text(lasting(), name);
    GTimeZone **rules = allocate_holder(sizeof(GTimeZone *), close_rules);
    out->rules = *rules = g_time_zone_new_identifier(file);
    return out->rules ||
           FAIL(error,
                "no zone is called \"%.*s\"; check its spelling and capitals, and that tzdata is "
                "installed",
                QUOTED(name));
}

int64_t zone_offset(const Zone *zone, int64_t seconds) {
    if (!zone->rules)
        return zone->offset;
    int interval = g_time_zone_find_interval(zone->rules, G_TIME_TYPE_UNIVERSAL, seconds);
    return g_time_zone_get_offset(zone->rules, interval);
}

static TimeText offset_text(int64_t offset) {
    TimeText out;
    snprintf(out.text, sizeof out.text, "%c%02d:%02d", offset < 0 ? '-' : '+',
             (int)(imaxabs(offset) / 3600), (int)(imaxabs(offset) / 60 % 60));
    return out;
}

bool date_place(Date *date, const Zone *zone, Error *error) {
    if (date->has_zone || !zone->name)
        return true;
    /* No zone is a day from UTC, so these two stand either side of any change that matters. */
    int64_t local = (int64_t)(date->time / SECOND);
    int64_t before = zone_offset(zone, local - SECONDS_IN_DAY);
    int64_t after = zone_offset(zone, local + SECONDS_IN_DAY);
    bool fits_before = zone_offset(zone, local - before) == before;
    bool fits_after = zone_offset(zone, local - after) == after;
    if (date->has_clock && before != after && fits_before == fits_after)
        return FAIL(error,
                    "%.19s %s in %s, since the clocks were changed; write its offset after it, %s "
                    "or %s",
                    time_text(date->time).text, fits_before ? "came twice" : "never came",
                    zone->name, offset_text(before).text, offset_text(after).text);
    int64_t offset = fits_after && !fits_before ? after : before;
    date->has_zone = true;
    return !__builtin_sub_overflow(date->time, offset * (int64_t)SECOND, &date->time) ||
           FAIL(error, "in %s, that time is outside the years 1970 to 2554", zone->name);
}

uint64_t date_day(uint64_t time, const Zone *zone) {
    int64_t seconds = (int64_t)(time / SECOND);
    int64_t local = seconds + zone_offset(zone, seconds);
    return local > 0 ? (uint64_t)local / SECONDS_IN_DAY : 0;
}
