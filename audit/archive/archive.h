/* An archive after the quick look: its tips, and where its blocks are. No block is held. */
#pragma once

#include "audit/archive/ledger_info.h"
#include "audit/archive/progress.h"
#include "audit/archive/reply.h"
#include "audit/certificate/tip.h"
#include "decoders/io/spool.h"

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
    const char *path;   /* of the file that they came from */
    const Spool *spool; /* where `offset` counts, or NULL if that is in the file itself */
    bool has_records;   /* each is {id, block}, not the bare Value */
    bool lacks_ids;     /* until archive_number_pages has run */
    bool continues_run; /* it follows the page before it, in the survey's order */
} Page;

/* Holds what surveyed archives point to, and must outlive them. Zeroed, it is empty. */
typedef struct {
    Arena arena;
    Spool spool;
    Progress progress;
    uint64_t blocks_seen;
} ArchiveStore;

typedef struct {
    TipReply reply;
    const char *path;
} ArchiveTip;

/* Zeroed, it is empty. */
typedef struct {
    LIST(Page) pages;
    LIST(ArchiveTip) tips;
    LIST(const char *) files;   /* every file that was read */
    LIST(const char *) skipped; /* one sentence for each file that is no part of it */
    ArchivedRanges archived;
    LedgerInfo info;
} Archive;

bool archive_has_tip(const Archive *archive, TipReply reply);
/* Adds a tip, unless the archive has the same one. Copies nothing. */
MUST_USE bool archive_add_tip(Archive *archive, ArchiveTip tip, Error *error);
MUST_USE bool archive_add_page(Archive *archive, Page page, Error *error);
MUST_USE bool archive_skip(Archive *archive, const char *path, const char *why, Arena *arena,
                           Error *error);
/* Adds all that `other` holds. */
MUST_USE bool archive_merge(Archive *archive, const Archive *other, Error *error);
/* By first id; pages that start alike keep an order that depends on the input alone. */
void archive_sort_pages(Archive *archive);
void archive_free(Archive *archive);
void archive_store_free(ArchiveStore *store);
