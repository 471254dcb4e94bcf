/* The one pass over an archive. Threads load pages at the same time, and then take turns, so the
 * visitor sees every page in order, one at a time, whatever the number of threads. */
#pragma once

#include "audit/archive/archive.h"

typedef struct {
    bool (*visit)(void *context, const Page *page, const Block *blocks, Error *error);
    void *context;
    bool needs_tx_hashes;
} PageVisitor;

/* With `threads` 0, uses every core. */
MUST_USE bool pass_run(const Page *pages, size_t count, unsigned threads, PageVisitor visitor,
                       Error *error);
