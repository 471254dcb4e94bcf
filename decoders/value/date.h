/* Dates, as standards, databases and spreadsheets write them. */
#pragma once

#include "decoders/base/base.h"

enum {
    DAY_OF_1970 = 719163 /* its first, where 1 January of the year 1 is day 1 */
};

/* What a column has shown of its order. Zeroed, nothing. */
typedef struct {
    bool day_comes_first;
    bool month_comes_first;
} DateStyle;

typedef struct {
    uint64_t time; /* without a zone, as if it were UTC */
    bool has_clock;
    bool has_zone;
} Date;

void date_style_learn(DateStyle *style, Bytes cell);
/* 01/02/2026 is read only if `style` settles its order. */
MUST_USE bool date_parse(Bytes text, DateStyle style, Date *out, Error *error);
/* Z, UTC, GMT, or an offset such as +02, -0330 or +02:00. It gives seconds east of UTC. */
MUST_USE bool offset_parse(Bytes text, int64_t *offset);
