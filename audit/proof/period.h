/* The stretch of time that --since and --before ask about. */
#pragma once

#include "audit/proof/history.h"

/* Either end may be absent. The first is included, and the second is not. */
typedef struct {
    TimeField since;
    TimeField before;
} Period;

static inline bool period_holds(Period period, uint64_t time) {
    return time >= period.since.value && (!HAS(period.before) || time < period.before.value);
}

static inline bool history_is_whole(const History *history) {
    return !history->first_proven && !history->ids_may_be_higher;
}

static inline bool history_covers_start(const History *history, Period period) {
    return history_is_whole(history) ||
           (HAS(history->first_time) && history->first_time.value < period.since.value);
}

/* When the log is known to have been as the archive has it. */
static inline TimeField history_end(const History *history) {
    return HAS(history->certified_time) ? history->certified_time : history->tip_time;
}

static inline bool history_covers_end(const History *history, Period period) {
    return history_end(history).value >= max_u64(period.before.value, period.since.value);
}
