/* One row of a table, as the entry that JSON would have given. */
#pragma once

#include "audit/journal/entry.h"
#include "decoders/csv/sheet.h"

/* In four runs: the entry's own, the argument's, the send's, and those that only a table has. */
/* clang-format off */
#define JOURNAL_COLUMNS(X) \
    X(ID, id, ID) X(METHOD, method, WORD) X(LEDGER, ledger, WORD) X(CALLER, caller, WORD) \
    X(KEY, key, NAME) X(RECOVERS, recovers, NAME) X(ARG_HEX, arg_hex, DIGITS) \
    X(FLOOR, floor, COUNT) \
    \
    X(FROM, from, DIGITS) X(TO, to, DIGITS) X(SPENDER, spender, DIGITS) \
    X(FROM_SUBACCOUNT, from_subaccount, DIGITS) X(SPENDER_SUBACCOUNT, spender_subaccount, DIGITS) \
    X(MEMO, memo, DIGITS) X(MEMO_TEXT, memo_text, TEXT) X(MEMO_NUMBER, memo_number, COUNT) \
    X(AMOUNT, amount, AMOUNT) X(FEE, fee, AMOUNT) X(EXPECTED_ALLOWANCE, expected_allowance, AMOUNT) \
    X(SERVICE_FEE, service_fee, AMOUNT) \
    X(CREATED_AT_TIME, created_at_time, TIME) X(EXPIRES_AT, expires_at, TIME) \
    \
    X(SENT_AT, sent_at, TIME) X(ANSWERED_AT, answered_at, TIME) \
    X(INGRESS_EXPIRY, ingress_expiry, TIME) X(BLOCK, block, COUNT) X(OUTCOME, outcome, DIGITS) \
    X(REQUEST_ID, request_id, DIGITS) \
    \
    X(ATTEMPTS, attempts, COUNT) X(AMOUNT_TOKENS, amount_tokens, AMOUNT) \
    X(FEE_TOKENS, fee_tokens, AMOUNT) X(EXPECTED_ALLOWANCE_TOKENS, expected_allowance_tokens, AMOUNT) \
    X(SERVICE_FEE_TOKENS, service_fee_tokens, AMOUNT)
/* clang-format on */

#define COLUMN_CONSTANT(constant, name, holds) COLUMN_##constant,
typedef enum {
    JOURNAL_COLUMNS(COLUMN_CONSTANT) COLUMN_COUNT
} Column;

extern const SheetField journal_fields[COLUMN_COUNT];
extern const SheetLayout journal_layout;

/* For one that is not in tokens, itself. */
static inline Column column_in_base_units(Column column) {
    return column >= COLUMN_AMOUNT_TOKENS ? column - COLUMN_AMOUNT_TOKENS + COLUMN_AMOUNT : column;
}

typedef struct {
    Bytes cell[COLUMN_COUNT]; /* empty where the field is absent */
    uint64_t attempts;
    const Nat *gross_amount; /* as in an Intent */
    bool needs_archive;
} Row;

/* Gives the cells as JSON would hold them, as far as it gets. An error names its column. */
MUST_USE bool row_read(const Sheet *sheet, const SheetRow *source, const EntryContext *context,
                       Row *row, Error *error);
Node row_to_entry(const Row *row, Arena *arena);
/* As entry_unmapped_fingerprint. */
const Hash *row_unmapped_fingerprint(const Sheet *sheet, const SheetRow *source,
                                     EntryContext context);

/* Fails if the header lacks a field that every call needs, with a command to complete. */
MUST_USE bool header_check(const Sheet *sheet, const SheetHeader *header,
                           const JournalContext *context, Error *error);
/* The option that would mend a fault in this field, as "; if …", or else "". */
const char *mend_for(const Sheet *sheet, const SheetRow *row, const char *field);
