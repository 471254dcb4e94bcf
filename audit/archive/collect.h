/* What the documents of a dump mean, whatever their syntax: blocks, replies, tips, ledger.json. */
#pragma once

#include "audit/archive/archive.h"
#include "decoders/dump/syntax.h"

/* Zeroed but for the first four, it is ready. */
typedef struct {
    const InputFile *file;
    ArchiveStore *store;
    Archive *archive;
    const Input *in_place; /* the input, if its CBOR can be read again from the file; else NULL */

    Syntax syntax;
    Arena *scratch;
    bool recognised;      /* the file has shown itself to be part of an archive */
    const char *stray;    /* or this is why it is not */
    bool is_foreign;      /* and that names what it is, with advice */
    bool run_is_open;     /* the last page may take the next block */
    size_t run_start;     /* the first page of the current reply */
    ReceiptFile *receipt; /* NULL unless the file is one */
} Collector;

/* Reads the whole input. A stray file stops it with `stray` set, and is no failure. */
MUST_USE bool collect_stream(Collector *collector, Syntax syntax, Input *input, Error *error);
/* Adds one block, by way of the spool. `id` may be NO_BLOCK. */
MUST_USE bool collect_value(Collector *collector, const BlockFamily *family, uint64_t id,
                            const Node *value, Error *error);
/* `start` is where the node starts in the input, or NO_BLOCK if it is only part of what was read.
 */
MUST_USE bool collect_block(Collector *collector, Node *node, bool is_record, uint64_t start,
                            Error *error);
/* For decoders, whose `context` is the collector: one block as CBOR; and the records at the start
 * of the input that need no tree, as nearly all do not. */
MUST_USE bool collect_encoded_block(void *context, uint64_t id, Bytes cbor, Error *error);
MUST_USE bool collect_plain_records(void *context, Input *input, Error *error);

/* Without a `certificate`, the reply is noted as skipped. */
MUST_USE bool collect_tip(Collector *collector, const BlockFamily *family, const Node *certificate,
                          const Node *hash_tree, uint64_t stated_length, Error *error);
/* Gives the blocks of a reply their ids, unless `first_id` is NULL, and notes what it points to. */
MUST_USE bool collect_end_reply(Collector *collector, const Node *reply, const Node *first_id,
                                Error *error);

/* What the ICP ledger and its archives answer, and its blocks as we store them. */
bool is_icp_document(const Node *node, const Node *holder);
MUST_USE bool collect_icp_document(Collector *collector, Node *node, const Node *holder,
                                   Error *error);
/* One block in each line. */
MUST_USE bool collect_hex_lines(Collector *collector, Input *input, Error *error);

bool is_receipt_header(const Collector *collector, const Node *node);
MUST_USE bool collect_receipt_header(Collector *collector, const Node *header, Error *error);
/* What follows the header is noted by these, and then collected as in any file. */
MUST_USE bool receipt_note_document(ReceiptFile *receipt, const Node *node, Error *error);
void receipt_note_record(ReceiptFile *receipt, uint64_t id);

/* `input` gives the database. Sets `collector->stray` if it is not Rosetta's. */
MUST_USE bool database_collect(Collector *collector, Input *input, Error *error);
/* Whether this is how SQLite names the write-ahead log or rollback journal of a database. */
bool is_database_companion(const char *path);
