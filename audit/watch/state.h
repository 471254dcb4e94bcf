/* What one run of watch leaves for the next. It is one file, so it is replaced whole: JSON Lines,
 * with the format first and the SHA-256 of all the rest last. */
#pragma once

#include "audit/watch/alert.h"

/* The last tip of a ledger that lay on one chain with all before it. */
typedef struct {
    Principal ledger;
    Landmark tip;
    uint64_t certified_time;
} SeenTip;

typedef struct {
    LIST(SeenTip) tips;
    Alerts alerts;
    RowSet searched; /* a Hash for each call that was held against a whole archive */
} WatchState;

WatchState state_empty(void);
/* NULL if there is none. */
const SeenTip *state_tip_of(const WatchState *state, const Principal *ledger);

Bytes state_write(const WatchState *state);
MUST_USE bool state_parse(Bytes content, WatchState *out, Error *error);

/* Waits for any other run, and keeps the next out until the files are committed. `*file` is NULL on
 * the first run. */
MUST_USE bool state_open(Files *files, const char *folder, WatchState *out, const InputFile **file,
                         Error *error);
MUST_USE bool state_stage(Files *files, const char *folder, const WatchState *state, Error *error);
