/* The tables in which an accountant names tokens and accounts: balances, a cash book, a list. */
#pragma once

#include "audit/proof/ledgers.h"
#include "decoders/csv/sheet.h"

/* Every such layout starts with these. `symbol` is what our own tables call the ledger. */
enum {
    NAMES_LEDGER,
    NAMES_SYMBOL,
    NAMES_ACCOUNT,
    NAMES_OWNER,
    NAMES_SUBACCOUNT,
    NAMES_COUNT
};
/* clang-format off */
#define ACCOUNT_FIELDS \
    {"ledger", HOLDS_WORD}, {"symbol", HOLDS_WORD}, {"account", HOLDS_DIGITS}, \
    {"owner", HOLDS_WORD}, {"subaccount", HOLDS_DIGITS}
/* clang-format on */

/* What a table holds that was not used, for the report to say. Zeroed, nothing. */
typedef struct {
    const char *path;
    size_t titles; /* and totals */
    size_t other_rows;
    Paths other_tokens; /* those rows' own: no archive of them was given */
} Skipped;

/* Fails on a column that is not read, but would say which token or subaccount a row is about. */
MUST_USE bool sheet_check_ignored(const Sheet *sheet, const Ledgers *ledgers, Error *error);
/* With no archive of its token, `*out` is NULL and the row is counted. */
MUST_USE bool row_ledger(const Sheet *sheet, const SheetRow *row, const Ledgers *ledgers,
                         Skipped *skipped, const Ledger **out, Error *error);
/* It is absent if the row names none. */
MUST_USE bool row_account(const Sheet *sheet, const SheetRow *row, AccountField *out, Error *error);
/* A title, a total or a remark, which names no account. */
bool row_is_decoration(const Sheet *sheet, const SheetRow *row);
/* In base units, and with its sign apart. A field whose name ends in _tokens is scaled. */
MUST_USE bool row_amount(const Sheet *sheet, const SheetRow *row, size_t field,
                         const Ledger *ledger, NatField *out, bool *is_negative, Error *error);
