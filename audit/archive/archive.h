/* An archive after the quick look: its tips, and where its blocks are. No block is held. */
#pragma once

#include "audit/archive/reply.h"
#include "audit/archive/tail.h"
#include "audit/family/icrc3.h"
#include "audit/model/ledger_info.h"
#include "audit/model/progress.h"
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
    uint64_t checksum; /* of a page in a file, as the survey read and hashed it */
    const BlockFamily *family;
    const InputFile *file; /* that they came from */
    const Spool *spool;    /* where `offset` counts, or NULL if that is in the file itself */
    bool has_records;      /* each is {id, block}, not the bare Value */
    bool lacks_ids;        /* until archive_number_pages has run */
    bool continues_run;    /* it follows the page before it, in the survey's order */
} Page;

/* Holds what surveyed archives point to, and must outlive them. Zeroed but for `files`, it is
 * empty. */
typedef struct {
    Files *files;
    Spool spool;
    Progress progress;
    uint64_t blocks_seen;
    TailStart start; /* of what a survey is to read */
    Tail tail;       /* of the survey under way */
} ArchiveStore;

typedef struct {
    TipReply reply;
    const BlockFamily *family;
    const char *path;
} ArchiveTip;

/* A file that tells of the ledger, and not of its log. It is kept whole for whoever checks it. */
typedef struct {
    const char *path;
    Bytes content;
} Attachment;

typedef LIST(Attachment) Attachments;

enum {
    RECEIPT_FORMAT = 1
};

/* A file whose header says that it proves one block. The header's ledger is in `info`. */
typedef struct {
    const char *path;
    uint64_t id;
    uint64_t first_id; /* of its records */
    uint64_t count;
    bool has_tip;
    bool is_out_of_order;
    Block *block; /* NULL until a proof has come by it */
} ReceiptFile;

/* What came of numbering the pages that had no ids. That is done once, and every proof reports it.
 */
typedef struct {
    LIST(const char *) unplaced; /* one sentence for each page that was dropped */
    bool is_made_up;             /* nothing gave them any, so they are counted from 0 */
    LIST(Hash) hashes;           /* by id, where they stand in for such numbers */
} PageNumbering;

/* Zeroed, it is empty. */
typedef struct {
    const BlockFamily *family; /* NULL until it has a block or a tip */
    LIST(Page) pages;
    LIST(ArchiveTip) tips;
    LIST(const InputFile *) files; /* every file that was read */
    LIST(const char *) skipped;    /* one sentence for each file that is no part of it */
    bool is_tail;                  /* it holds earlier blocks, which the survey left out */
    uint64_t first_unread;         /* the id with which those seem to start */
    PageNumbering numbering;
    ArchivedRanges archived;
    LedgerInfo info;
    Attachments canisters; /* certificates, as in canister.cbor */
    Attachments states;    /* as in state.json */
    LIST(ReceiptFile *) receipts;
} Archive;

static inline const BlockFamily *archive_family(const Archive *archive) {
    return archive->family ? archive->family : &icrc3_family;
}

bool archive_has_tip(const Archive *archive, TipReply reply);
/* Adds a tip, unless the archive has the same one. Copies nothing. */
MUST_USE bool archive_add_tip(Archive *archive, ArchiveTip tip, Error *error);
MUST_USE bool archive_add_page(Archive *archive, Page page, Error *error);
MUST_USE bool archive_skip(Archive *archive, const char *path, const char *why, Error *error);
/* Adds all that `other` holds. */
MUST_USE bool archive_merge(Archive *archive, const Archive *other, Error *error);
/* By first id; pages that start alike keep an order that depends on the input alone. */
void archive_sort_pages(Archive *archive);

static inline uint64_t page_checksum_after(uint64_t checksum, Bytes record) {
    return quick_mix(checksum, quick_hash(record));
}

/* Writing the archive form. Every file appears whole or not at all. */
#define TIP_FILE "tip.cbor"
#define CANISTER_FILE "canister.cbor"
#define STATE_FILE "state.json"
/* Where the probe leaves a key that it fetched. It is read only if --root-key names it. */
#define ROOT_KEY_FILE "root-key.der"
/* Where the exporter keeps the tips that it has replaced. Only `receipt` reads it unasked. */
#define EARLIER_TIPS "earlier-tips"

/* The folder beside an archive in which the exporter keeps the evidence of a fork. */
const char *archive_fork_path(const char *folder);
/* `folder`/blocks-<first id>.cbor */
const char *archive_blocks_path(const char *folder, uint64_t first_id);
void archive_encode_tip(Buffer *out, TipReply reply);
MUST_USE bool archive_write_tip(const char *path, TipReply reply, Error *error);
MUST_USE bool archive_write_attachments(const char *folder, const Archive *archive, Error *error);
/* Writes `folder`/ledger.json. */
MUST_USE bool archive_write_info(const char *folder, const BlockFamily *family,
                                 const LedgerInfo *info, Error *error);

/* Which ids an archive has, by its sorted pages alone. */
typedef struct {
    uint64_t start;
    uint64_t end; /* not included */
} IdRange;

/* Walks the pages once, so the ranges asked about must not go back. Zeroed but for `archive`. */
typedef struct {
    const Archive *archive;
    size_t next_page;
    uint64_t covered_to;
} CoverageWalk;

/* Takes the first run of missing ids off `wanted`. False if it lacks none. */
bool coverage_next_gap(CoverageWalk *walk, IdRange *wanted, IdRange *gap);
/* Says which archived blocks that replies point to are missing, and where to get them. */
void coverage_report_archived(Archive *archive, Problems *warnings);
