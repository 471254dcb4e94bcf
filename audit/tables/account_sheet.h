/* The tables in which an accountant names tokens and accounts: balances, a cash book, a list. */
#pragma once

#include "audit/tables/skipped.h"
#include "decoders/csv/sheet.h"
#include "decoders/value/amount.h"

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

/* Fails on a column that is not read, but would say which token or subaccount a row is about. */
MUST_USE bool sheet_check_ignored(const Sheet *sheet, const Ledgers *ledgers, Error *error);
/* Notes the columns that are not read, and the lines above the header. */
void sheet_note_skipped(const Sheet *sheet, Skipped *skipped);

/* As the row names it, or empty. The second takes in --set. */
Bytes row_own_token(const Sheet *sheet, const SheetRow *row);
Bytes row_token(const Sheet *sheet, const SheetRow *row);
/* With no archive of the token, both leave `*out` NULL, and skip the line. */
MUST_USE bool token_ledger(Bytes name, uint64_t line, const Ledgers *ledgers, Skipped *skipped,
                           const Ledger **out, Error *error);
MUST_USE bool row_ledger(const Sheet *sheet, const SheetRow *row, const Ledgers *ledgers,
                         Skipped *skipped, const Ledger **out, Error *error);
/* NULL unless it is given by a name alone, which may stand for several accounts. */
const AccountName *row_account_name(const Sheet *sheet, const SheetRow *row);
/* It is absent if the row names none. */
MUST_USE bool row_account(const Sheet *sheet, const SheetRow *row, AccountField *out, Error *error);
/* A title or a remark: it names no account, and has nothing where amounts are. */
bool row_is_decoration(const Sheet *sheet, const SheetRow *row);
/* It says so, and names no account. Whether it is one depends on its figures. */
bool row_is_called_total(const Sheet *sheet, const SheetRow *row);

/* `ledger` may be NULL. */
Bytes cell_without_symbol(Bytes cell, const Ledger *ledger);
/* In base units, and with its sign apart. A field whose name ends in _tokens is scaled. */
MUST_USE bool row_amount(const Sheet *sheet, const SheetRow *row, size_t field,
                         const Ledger *ledger, NatField *out, bool *is_negative, Error *error);
