/* An archive after the quick look: its tips, and where its blocks are. No block is held. */
#pragma once

#include "audit/archive/ledger_info.h"
#include "audit/certificate/tip.h"

/* A page is the unit of work for a thread, and bounds how far back a repeated id can reach. */
enum {
    PAGE_MAX_BLOCKS = 512,
    PAGE_FULL_BYTES = 128 * 1024
};

/* Blocks with consecutive ids, lying one after another as CBOR. */
typedef struct {
    uint64_t first_id;
    uint64_t offset;
    uint32_t size;
    uint32_t count;
    const char *path;
} Page;

typedef struct {
    TipReply reply;
    const char *path;
} ArchiveTip;

/* Paths and bytes belong to the arena that the survey was given. Zeroed, it is empty. */
typedef struct {
    LIST(Page) pages;
    LIST(ArchiveTip) tips;
    LIST(const char *) files;   /* every file that was read */
    LIST(const char *) skipped; /* one sentence for each file that is no part of it */
    LedgerInfo info;
} Archive;

/* Adds a tip, unless the archive has the same one. Copies nothing. */
MUST_USE bool archive_add_tip(Archive *archive, ArchiveTip tip, Error *error);
MUST_USE bool archive_add_page(Archive *archive, Page page, Error *error);
/* Adds all that `other` holds. */
MUST_USE bool archive_merge(Archive *archive, const Archive *other, Error *error);
/* By first id; pages that start alike keep an order that depends on the input alone. */
void archive_sort_pages(Archive *archive);
void archive_free(Archive *archive);
