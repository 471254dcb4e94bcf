/* Expected values come from Python's zoneinfo. */
#include "decoders/value/timestamp.h"
#include "decoders/value/zone.h"
#include "tests/support/harness.h"

#include <stdlib.h>

static const char *placed(const char *text, const char *name) {
    Zone zone;
    Date date;
    return zone_parse(name, &zone, &test_error) &&
                   date_parse(bytes_of_text(text), (DateStyle){0}, &date, &test_error) &&
                   date_place(&date, &zone, &test_error)
               ? TEXT("%s", time_text(date.time).text)
               : test_error.message;
}

Test(zone, a_local_time_is_placed_or_refused) {
    const char *const cases[][3] = {
        {"2026-07-01", "Europe/Zurich", "2026-06-30 22:00:00 UTC"},
        {"2026-10-25", "Europe/Zurich", "2026-10-24 22:00:00 UTC"},
        {"2026-10-26", "Europe/Zurich", "2026-10-25 23:00:00 UTC"},
        {"2026-10-25 01:59:59", "Europe/Zurich", "2026-10-24 23:59:59 UTC"},
        {"2026-10-25 02:00", "Europe/Zurich", "came twice in Europe/Zurich"},
        {"2026-10-25 02:59:59", "Europe/Zurich", "+02:00 or +01:00"},
        {"2026-10-25 02:30+01:00", "Europe/Zurich", "2026-10-25 01:30:00 UTC"},
        {"2026-10-25 03:00", "Europe/Zurich", "2026-10-25 02:00:00 UTC"},
        {"2026-03-29 02:00", "Europe/Zurich", "never came in Europe/Zurich"},
        {"2026-03-29 03:00", "Europe/Zurich", "2026-03-29 01:00:00 UTC"},
        {"2026-04-05 01:45", "Australia/Lord_Howe", "+11:00 or +10:30"},
        {"2090-07-01 12:00", "America/New_York", "2090-07-01 16:00:00 UTC"},
        {"2090-01-01 12:00", "Europe/Dublin", "2090-01-01 12:00:00 UTC"},
        /* The first has no midnight, and the second has two. */
        {"2024-03-10", "America/Havana", "2024-03-10 05:00:00 UTC"},
        {"2024-11-03", "America/Havana", "2024-11-03 04:00:00 UTC"},
        {"2026-07-01", "-03:30", "2026-07-01 03:30:00 UTC"},
        {"2026-07-01", "Etc/UTC", "2026-07-01 00:00:00 UTC"},
        {"1970-01-01", "Asia/Tokyo", "outside the years"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_PART(placed(cases[i][0], cases[i][1]), cases[i][2]);
}

Test(zone, a_name_that_misleads_is_refused) {
    const char *const names[] = {"EST",       "UTC+2", "Etc/GMT+2",      "right/Europe/Zurich",
                                 "localtime", "",      "/etc/localtime", "Europe/../localtime"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        EXPECT_PART(placed("2026-07-01", names[i]), "an area and a city");
    EXPECT_PART(placed("2026-07-01", "Europe/Zurichx"), "no zone is called");
    EXPECT_PART(placed("2026-07-01", "America/Argentina"), "no zone is called");
}

Test(zone, a_day_is_the_zones_own) {
    Zone zone;
    MUST(zone_parse("Europe/Zurich", &zone, &test_error));
    cr_expect_eq(date_day(20635 * DAY - 2 * HOUR, &zone), 20635); /* 1 July 2026 */
    cr_expect_eq(date_day(20635 * DAY - 2 * HOUR - 1, &zone), 20634);
}

Test(zone, the_hosts_zone_is_neither_read_nor_changed) {
    uint64_t time = 0;
    setenv("TZ", "right/Asia/Tokyo", true); /* which counts leap seconds */
    MUST(time_parse(BYTES("2001-09-09T01:46:40Z"), &time, &test_error));
    cr_expect_eq(time, SECOND * SECOND);
    EXPECT_TEXT(time_text(SECOND * SECOND).text, "2001-09-09 01:46:40 UTC");
    EXPECT_TEXT(placed("2026-07-01", "Europe/Zurich"), "2026-06-30 22:00:00 UTC");
    EXPECT_TEXT(getenv("TZ"), "right/Asia/Tokyo");
}
