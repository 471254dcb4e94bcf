/* One row of a table, as the entry that JSON would have given. */
#pragma once

#include "audit/journal/entry.h"
#include "decoders/csv/cell_number.h"

typedef enum {
    COLUMN_ID,
    COLUMN_METHOD,
    COLUMN_LEDGER,
    COLUMN_CALLER,
    COLUMN_KEY,
    COLUMN_RECOVERS,
    COLUMN_ARG_HEX,
    COLUMN_FLOOR,

    COLUMN_FROM, /* the argument's */
    COLUMN_TO,
    COLUMN_SPENDER,
    COLUMN_FROM_SUBACCOUNT,
    COLUMN_SPENDER_SUBACCOUNT,
    COLUMN_MEMO,
    COLUMN_MEMO_TEXT,
    COLUMN_AMOUNT,
    COLUMN_FEE,
    COLUMN_EXPECTED_ALLOWANCE,
    COLUMN_CREATED_AT_TIME,
    COLUMN_EXPIRES_AT,

    COLUMN_ANSWERED_AT, /* the send's */
    COLUMN_INGRESS_EXPIRY,
    COLUMN_BLOCK,
    COLUMN_OUTCOME,
    COLUMN_REQUEST_ID,

    COLUMN_ATTEMPTS, /* only a table has these */
    COLUMN_AMOUNT_TOKENS,
    COLUMN_COUNT,
} Column;

#define DECIMALS_UNKNOWN "the token's decimals are not known"

/* By Column, ending with NULL. */
extern const char *const column_names[];

typedef struct {
    Bytes cell[COLUMN_COUNT]; /* empty where the field is absent */
} Row;

typedef struct {
    NumberStyle shown;    /* by the cells themselves */
    NumberStyle presumed; /* with what the separator suggests */
} TableStyle;

/* Takes off spaces and a spreadsheet's ways of forcing text, and empties a placeholder like NULL.
 */
Bytes cell_clean(Bytes cell, Column column);
bool column_holds_number(Column column);
/* Rewrites cells into what JSON would hold. An error starts with the column's name. */
MUST_USE bool row_normalise(Row *row, const TableStyle *style, const JournalContext *context,
                            Arena *arena, Error *error);
MUST_USE bool row_to_entry(const Row *row, Arena *arena, Node **entry, Error *error);
