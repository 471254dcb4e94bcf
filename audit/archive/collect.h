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
    bool recognised;   /* the file has shown itself to be part of an archive */
    const char *stray; /* or this is why it is not */
    bool run_is_open;  /* the last page may take the next block */
    size_t run_start;  /* the first page of the current reply */
} Collector;

/* Reads the whole input. A stray file stops it with `stray` set, and is no failure. */
MUST_USE bool collect_stream(Collector *collector, Syntax syntax, Input *input, Error *error);
/* Adds one block, by way of the spool. */
MUST_USE bool collect_value(Collector *collector, uint64_t id, const Node *value, Error *error);

/* `input` gives the database. Sets `collector->stray` if it is not Rosetta's. */
MUST_USE bool database_collect(Collector *collector, Input *input, Error *error);
/* Whether this is how SQLite names the write-ahead log or rollback journal of a database. */
bool is_database_companion(const char *path);
