/* What a table holds that was not compared with a ledger, for the report to say. */
#pragma once

#include "audit/proof/ledgers.h"
#include "decoders/csv/csv.h"

/* It claims something that was not checked, so there is no all-clear. */
typedef struct {
    const char *file;
    uint64_t line;
    const char *reason;
} UncheckedRow;

/* Zeroed but for `tokens_to_ignore`, nothing. */
typedef struct {
    Paths tokens_to_ignore; /* by --ignore-token */
    const char *path;
    size_t titles;
    UnmatchedLines unmatched;
    size_t totals;       /* that add up */
    size_t other_rows;   /* of tokens of which no archive was given */
    Paths other_tokens;  /* those */
    size_t ignored_rows; /* of them, by --ignore-token */
    LIST(UncheckedRow) unchecked;
    Paths columns; /* that were not read */
    Dict columns_by_name;
    Paths readings; /* of those that have a field's name: the --column that would read each */
} Skipped;

/* Refuses to ignore a token whose archive was given. */
MUST_USE bool ignored_tokens_check(const Paths *tokens, const Ledgers *ledgers, Error *error);
bool skipped_ignores(const Skipped *skipped, Bytes token);

/* `reason` must last. */
void skip_row(Skipped *skipped, uint64_t line, const char *reason);
/* A row of a token that has no archive. It is unchecked, unless that token is ignored. */
void skip_token(Skipped *skipped, uint64_t line, Bytes token);
void skip_column(Skipped *skipped, Bytes name);
/* Adds one file's rows, in the order of their lines, and its columns to those of all files. */
void skipped_gather(Skipped *all, Skipped *file);
