/* A settlement log: append-only, hash-chained JSON Lines. */
#pragma once

#include "audit/problem.h"
#include "audit/settlement/record.h"
#include "decoders/base/list.h"

/* Zeroed, it is no log at all. */
typedef struct {
    const char *path;
    LIST(SettlementRecord) records; /* none, if there are problems */
    ChainEnd end;
    size_t appended;
    Problems problems;
    Problems warnings;

    FILE *file;          /* open and locked, while it may be written */
    uint64_t sound_size; /* where the next record goes */
    bool lacks_line_end;
    Bytes torn;
    Arena arena;
} SettlementLog;

/* Reads and checks the log. One that does not exist is empty, and is not created. For writing,
 * it stays locked until it is freed. */
MUST_USE bool settlement_log_open(const char *path, bool for_writing, SettlementLog *log,
                                  Error *error);
/* Returns once the records are on disk; on failure the log holds none of them. `*outrun` says that
 * nothing was written because another process created the log first: start over. */
MUST_USE bool settlement_log_append(SettlementLog *log, const SettlementRecord *records,
                                    size_t count, bool *outrun, Error *error);
void settlement_log_free(SettlementLog *log);
