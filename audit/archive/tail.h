/* Finding the tail of an archive in our own form, without reading what comes before it.
 *
 * A file has no index, so it is bisected, and a record is known by its head. A memo can imitate
 * one, so all here is a guess. Only a proof shows what a tail holds; where that falls short, the
 * caller surveys the whole archive. */
#pragma once

#include "decoders/io/files.h"

/* A tail is to hold the block `id`, and one from before `time`. Zeroed, it is the whole archive. */
typedef struct {
    uint64_t id;
    uint64_t time;
} TailStart;

#define LAST_BLOCKS ((TailStart){UINT64_MAX, UINT64_MAX})

typedef struct {
    const char *path;
    uint64_t offset; /* where its part of the tail starts */
    bool is_unread;  /* it has none */
} TailCut;

/* Zeroed, it leaves out nothing. */
typedef struct {
    LIST(TailCut) cuts; /* of the files that are not read whole, by path */
    uint64_t first_id;  /* of all that is left out */
} Tail;

/* There is no tail if the files leave a gap, or if one ends in mid-record. */
Tail tail_find(const Files *files, const Paths *paths, TailStart start);
TailCut tail_cut_of(const Tail *tail, const char *path);
