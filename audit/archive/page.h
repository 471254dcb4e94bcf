/* Reading one page: its blocks decoded and hashed. Pages are independent, so threads share
 * nothing here. */
#pragma once

#include "audit/archive/archive.h"

/* Reused from page to page; the blocks last until the next load. Zeroed, it is ready. */
typedef struct {
    Block *blocks; /* as many as the page's count */
    Buffer bytes;
    Arena arena;
    HashBatch *hashes;
    bool with_tx_hashes; /* set by the caller */
} LoadedPage;

MUST_USE bool page_load(const Page *page, LoadedPage *loaded, Error *error);
