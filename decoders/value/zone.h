/* Time zones: an offset, or a name from tzdata. None of this reads or sets the process's TZ. */
#pragma once

#include "decoders/value/date.h"

/* Zeroed, none was given, and it is UTC. */
typedef struct {
    const char *name; /* as it was given */
    int64_t offset;   /* in seconds east of UTC, if it has no rules */
    void *rules;      /* they last as long as the heap */
} Zone;

/* UTC, an offset such as +02:00, or a name such as Europe/Zurich. It borrows the text. */
MUST_USE bool zone_parse(const char *text, Zone *out, Error *error);
/* Seconds east of UTC, at that many seconds since 1970. */
int64_t zone_offset(const Zone *zone, int64_t seconds);
/* Reads a date that names no zone as one of `zone`, if that was given. A date alone is the first
 * moment of its day. It fails on a time that a change of the clocks skips or repeats. */
MUST_USE bool date_place(Date *date, const Zone *zone, Error *error);
/* The day that the zone's calendar shows at that time, counted from 1970. */
uint64_t date_day(uint64_t time, const Zone *zone);
