#include "decoders/value/zone.h"

#include "decoders/value/date.h"
#include "decoders/value/text.h"

#include <glib.h>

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
