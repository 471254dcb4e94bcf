/* A client with a wrong clock calls a model ledger over a network that loses, delays and repeats.
 * The world knows what executed; the journal holds only what the client saw. */
#pragma once

#include "tests/simulation/model_ledger.h"

typedef struct {
    Request request;
    size_t floor;
    /* By design another call's block may pass for this one, or its own block is bent. */
    bool may_stay_in_doubt;
    size_t block; /* of its first execution, or 0 */

    /* What the client knows, by its own clock. */
    const char *sends; /* as in the journal */
    size_t last_answer;
    size_t last_expiry;
    bool has_unknown_send;
    bool has_unbounded_send; /* an unknown one without an expiry, or an undated answer */
} ModelCall;

/* Zeroed but for the seed and the ledger's dialect. */
typedef struct {
    uint64_t seed;
    ModelLedger ledger;
    ModelCall *calls;
    size_t call_count;
    size_t clock_error; /* the client reads the time, plus this, less MOST_SKEW */
} World;

size_t roll(World *world, size_t bound);
/* Plays every call to its end. They are all first sent within the first twelve hours. */
void world_live(World *world, size_t call_count);
/* The fields of its `arg`, in a journal. */
const char *request_argument(const Request *request);
void world_write_journal(const World *world, const char *path);
