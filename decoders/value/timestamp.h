/* Times are nanoseconds since 1970 in UTC, and durations are nanoseconds. */
#pragma once

#include "decoders/base/base.h"

#define SECOND UINT64_C(1000000000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

typedef struct {
    char text[48];
} TimeText;

/* Both stop at the ends of the range, so that a deadline that overflows never passes. */
static inline uint64_t time_plus(uint64_t time, uint64_t duration) {
    return time > UINT64_MAX - duration ? UINT64_MAX : time + duration;
}

static inline uint64_t time_minus(uint64_t time, uint64_t duration) {
    return time > duration ? time - duration : 0;
}

/* Both ends are included. */
typedef struct {
    uint64_t from;
    uint64_t to;
} Span;

#define ALL_TIME ((Span){0, UINT64_MAX})

static inline bool span_holds(Span span, uint64_t time) {
    return time >= span.from && time <= span.to;
}

/* Nanoseconds, or a date with its time of day and its zone. */
MUST_USE bool time_parse(Bytes text, uint64_t *out, Error *error);
/* Refuses a time below 10^18 ns (September 2001), which is in some other unit. */
MUST_USE bool time_check_unit(uint64_t time, Error *error);
/* To the second, for people: 2026-10-10 13:00:00 UTC. */
TimeText time_text(uint64_t time);
/* With the fraction too, since two stamps may differ in nothing else. */
TimeText time_text_exact(uint64_t time);

/* Whole numbers with units d, h, m, s, ms, us or ns, such as 24h2m. */
MUST_USE bool duration_parse(Bytes text, uint64_t *out, Error *error);
TimeText duration_text(uint64_t duration);

/* Only for dating a record. No verdict reads the clock. */
uint64_t wall_time(void);
