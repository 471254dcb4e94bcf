/* One line of a settlement log. docs/settlements.md gives the format. */
#pragma once

#include "audit/journal/intent.h"
#include "audit/settlement/acceptance.h"

/* A record is written in the first format that can express it. */
enum {
    SETTLEMENT_FORMAT = 3
};

typedef enum {
    RULING_SUCCEEDED,
    RULING_FAILED,
    RULING_NOT_ORIGINAL,
} Ruling;

/* The verified archive that a record was checked against. */
typedef struct {
    Hash tip_hash;
    uint64_t log_length;
    uint64_t certified_time;
} Evidence;

typedef struct {
    const Acceptance *acceptance; /* if not NULL, it is about that finding, and about no call */
    const char *intent;
    Hash fingerprint;
    const Hash *meaning; /* of a call whose fingerprint goes by its spelling; or NULL */
    Ruling ruling;
    uint64_t block;         /* or NO_BLOCK */
    const Hash *block_hash; /* or NULL */
    const char *result;     /* JSON text, or NULL */
    const char *reason;
    const char *by;
    uint64_t at;
    const char *via; /* the original that was named, when this settles its recovery; or NULL */
    bool is_proof;   /* written by reconcile --record, not by a person */
    bool supersedes; /* the intent's earlier decisions */
    bool overrules_answer; /* the entry said that it was paid, and disagreed with the history */
    KnownSends sends;      /* that a `failed` speaks of; format 1 has no count */
    bool checked;
    Evidence evidence; /* if checked */

    bool is_unnumbered; /* `block` and the log's length are at most places in one archive */
    bool is_elsewhere;  /* it names a block that has no id in the archive at hand */
    uint64_t line;
} SettlementRecord;

typedef LIST(SettlementRecord) SettlementRecords;

static inline bool record_names_block(const SettlementRecord *record) {
    return record->block != NO_BLOCK || record->block_hash || record->is_elsewhere;
}

/* Every block up to its evidence's tip. */
static inline bool record_rules_out_all(const SettlementRecord *record) {
    return record->ruling == RULING_NOT_ORIGINAL && !record_names_block(record);
}

/* Its block's number, as far as that may be shown or stored; or NO_BLOCK. */
static inline uint64_t record_block_number(const SettlementRecord *record) {
    return record->is_unnumbered ? NO_BLOCK : record->block;
}

/* Takes what a person wrote, if that is a block's hash. */
bool record_take_hash(SettlementRecord *record, Bytes text);

/* Where a record goes in the chain. */
typedef struct {
    uint64_t count; /* of the records before it */
    Hash head;      /* the last one's hash; zero if there is none */
} ChainEnd;

typedef enum {
    LINE_SOUND,
    LINE_TAMPERED,
    LINE_UNREADABLE, /* by this version */
} LineCheck;

/* Appends the line, with its line end, and moves `end` past it. `torn` is what it replaces. */
MUST_USE bool record_write(const SettlementRecord *record, Bytes torn, ChainEnd *end, Buffer *out,
                           Error *error);
/* Reads the line that should follow `end`, and moves `end` past it. */
MUST_USE LineCheck record_read(Bytes line, ChainEnd *end, Arena *scratch, SettlementRecord *out,
                               Error *error);

const char *ruling_name(Ruling ruling);
