/* The ledger's log, from block 0: fetched into the folder, proven and replayed. It is extended
 * several times in a run, and the replay goes on from where it stood. */
#pragma once

#include "audit/balances/replay.h"

typedef struct Probe Probe;

/* Blocks whose hashes are kept, so that the other ways to fetch them can be checked. */
typedef struct {
    IdRange range;
    Hash *hashes;
} BlockSample;

/* Sees each new block once it has been replayed, and before it is proven. */
typedef struct {
    bool (*see)(void *context, const Block *block, Error *error);
    void *context;
} LogWatcher;

typedef struct {
    TipReply reply;
    Tip tip;
    uint64_t tip_end; /* one past the tip's id */
    bool has_tip;     /* the last that was asked for verifies, though it may lag */

    uint64_t length; /* of what is in the folder */
    Books *books;
    Replay replay;
    Findings findings;
    LIST(BlockSample) samples;
    size_t samples_filled;
    size_t samples_compared;
} ProvenLog;

/* Fails unless the tip verifies, and covers every block that the ledger has spoken of. */
MUST_USE bool log_take_tip(Probe *probe, Error *error);
/* With ledger.json. */
MUST_USE bool log_save_tip(const Probe *probe, Error *error);
/* Up to that tip. `watcher` may be NULL. */
MUST_USE bool log_extend(Probe *probe, const LogWatcher *watcher, Error *error);
/* Both. It goes as far as it can, also with a tip that lags. */
MUST_USE bool log_catch_up(Probe *probe, const LogWatcher *watcher, Error *error);

/* A number that the tip's hash and `key` decide, for samples. */
uint64_t log_draw(const ProvenLog *log, Bytes key);

static inline const Rules *log_rules(const ProvenLog *log) {
    return &log->replay.ledger->rules;
}
