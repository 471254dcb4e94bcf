/* Block logs made up for a test, and their archives. */
#pragma once

#include "tests/support/harness.h"
#include "tests/support/notation.h"
#include "tests/support/signer.h"

/* The call that most tests look for: A pays B 500 at $T. These are its fields, and its block's. */
#define CALL "'ledger':'$L','caller':'$A','method':'icrc1_transfer'"
#define ARG "'to':'$B','amount':500,'created_at_time':$T"
#define INTENT "{'id':'a'," CALL ",'arg':{" ARG "}}\n"
#define TX "op:'xfer',from:[A],to:[B],amt:500,ts:$T"
#define ORIGINAL "ts:$T+3s,tx:{" TX "}"

/* Zeroed, it is empty. */
typedef struct {
    Encoded *blocks;
    size_t count;
    size_t capacity;
    bool is_icp; /* its blocks are written in the same notation, and saved as protobuf */
} Log;

/* Adds a block with these fields, and its `phash`. */
void log_add(Log *log, const char *fields);
/* The ICP ledger's block for these fields, where `tx.number` is the memo that is a number. */
Encoded encode_icp_block(const char *notation);
Encoded encode_icp_fields(const Node *fields);
/* The hex of an account identifier, for an account in the notation such as "[A,s1]". */
const char *identifier_of(const char *notation);
/* Adds blocks that resemble no call, a day before $T. */
void log_fill(Log *log, size_t count);
/* Blocks `from` up to but not including `to`, as records numbered from `first_id`. */
Bytes log_records(const Log *log, size_t from, size_t to, uint64_t first_id);
/* `spec`, for the tip of the log's first `length` blocks. */
TipSpec log_tip(const Log *log, size_t length, TipSpec spec);

/* Also writes the test network's key, as root.der. */
void write_tip(const char *path, TipSpec spec);
/* The log from `from` on, certified at its end. */
void write_archive(const char *folder, const Log *log, size_t from, TipSpec spec);
void write_journal(const char *path, const char *entries);
/* Runs icrc3-audit under the test network's key, for a JSON report. $L and the like are expanded.
 */
Run audit(const char *arguments);
/* Each intent's status, action and rule: "found done 2; absent resend 8". */
const char *verdicts(Run run);
