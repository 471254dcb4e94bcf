/* One row of a table, as the entry that JSON would have given. */
#pragma once

#include "audit/journal/entry.h"
#include "decoders/csv/csv.h"

/* In four runs: the entry's own, the argument's, the send's, and those that only a table has. */
/* clang-format off */
#define JOURNAL_COLUMNS(X) \
    X(ID, id) X(METHOD, method) X(LEDGER, ledger) X(CALLER, caller) X(KEY, key) \
    X(RECOVERS, recovers) X(ARG_HEX, arg_hex) X(FLOOR, floor) \
    \
    X(FROM, from) X(TO, to) X(SPENDER, spender) X(FROM_SUBACCOUNT, from_subaccount) \
    X(SPENDER_SUBACCOUNT, spender_subaccount) X(MEMO, memo) X(MEMO_TEXT, memo_text) \
    X(AMOUNT, amount) X(FEE, fee) X(EXPECTED_ALLOWANCE, expected_allowance) \
    X(CREATED_AT_TIME, created_at_time) X(EXPIRES_AT, expires_at) \
    \
    X(ANSWERED_AT, answered_at) X(INGRESS_EXPIRY, ingress_expiry) X(BLOCK, block) \
    X(OUTCOME, outcome) X(REQUEST_ID, request_id) \
    \
    X(ATTEMPTS, attempts) X(AMOUNT_TOKENS, amount_tokens)
/* clang-format on */

#define COLUMN_CONSTANT(constant, name) COLUMN_##constant,
typedef enum {
    JOURNAL_COLUMNS(COLUMN_CONSTANT) COLUMN_COUNT
} Column;

/* By Column, ending with NULL. */
extern const char *const column_names[];

typedef struct {
    Bytes cell[COLUMN_COUNT]; /* empty where the field is absent */
    bool lacks_decimals;
} Row;

typedef struct {
    NumberStyle shown;    /* by the cells themselves */
    NumberStyle presumed; /* with what the separator suggests */
} TableStyle;

/* Takes off spaces and a spreadsheet's ways of forcing text, and empties a placeholder like NULL.
 */
Bytes cell_clean(Bytes cell, Column column);
bool column_holds_number(Column column);
/* Rewrites cells into what JSON would hold. An error names the column as its field. */
MUST_USE bool row_normalise(Row *row, const TableStyle *style, const JournalContext *context,
                            Arena *arena, Error *error);
Node row_to_entry(const Row *row, Arena *arena);
