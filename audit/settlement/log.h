/* A settlement log: append-only, hash-chained JSON Lines. */
#pragma once

#include "audit/model/problem.h"
#include "audit/settlement/record.h"
#include "decoders/io/files.h"

/* Zeroed, it is no log at all. */
typedef struct {
    const char *path;
    SettlementRecords records;  /* about calls; none, if there are problems */
    SettlementRecords accepted; /* about findings; likewise */
    ChainEnd end;
    size_t appended;
    Problems problems;
    Problems warnings;

    LockedFile *file;    /* if it may be written */
    uint64_t sound_size; /* where the next record goes */
    bool lacks_line_end;
    Bytes torn;
} SettlementLog;

/* Reads and checks the log. One that does not exist is empty. For writing, it stays locked until
 * the files are committed. */
MUST_USE bool settlement_log_open(Files *files, const char *path, bool for_writing,
                                  SettlementLog *log, Error *error);
/* The records are written when the files are committed: all or none, even under a kill. Call it at
 * most once. */
MUST_USE bool settlement_log_append(SettlementLog *log, const SettlementRecord *records,
                                    size_t count, Error *error);
