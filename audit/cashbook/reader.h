/* The steps of reading a cash book. No other code knows its layouts. */
#pragma once

#include "audit/cashbook/cash_book.h"
#include "audit/tables/footing.h"

/* Each figure is in base units, and the field after it is the same in tokens. */
enum {
    CASH_BLOCK = NAMES_COUNT,
    CASH_TX_HASH,
    CASH_DATE,
    CASH_COUNTERPARTY,
    CASH_FROM,
    CASH_TO,
    CASH_MEMO,
    CASH_NARRATIVE,
    CASH_DIRECTION,
    CASH_IN_LEDGER,
    CASH_OUT_LEDGER,
    CASH_FEE_LEDGER,
    CASH_IN,
    CASH_OUT = CASH_IN + 2,
    CASH_FEE = CASH_OUT + 2,
    CASH_NET = CASH_FEE + 2,
    CASH_AMOUNT = CASH_NET + 2,
    CASH_BALANCE = CASH_AMOUNT + 2,
    CASH_FIELDS = CASH_BALANCE + 2
};

typedef struct {
    CashBook *book;
    const Sheet *sheet;
    const Ledgers *ledgers;
    Period period;
    Footing footing;
    bool pays_with_plus[CASH_FIELDS]; /* so a minus in that column is no mere way of writing */
    RowSet parties_with_plus;         /* the same, for a payer and a payee */
} CashReader;

/* cells.c */
bool has_figure_column(const Sheet *sheet, const SheetHeader *header, size_t figure);
bool has_in_or_out(const Sheet *sheet, const SheetHeader *header);
Bytes figure_cell(const Sheet *sheet, const SheetRow *row, size_t figure);
/* A blank cell gives 0. */
MUST_USE bool read_cash_figure(const Sheet *sheet, const SheetRow *row, size_t figure,
                               const CashToken *token, SignedNat *out, Error *error);
MUST_USE bool read_cash_date(const Sheet *sheet, Bytes cell, Date *out, Error *error);
/* From the row's own token if that field is blank. With no archive of it, `*out` is NULL. */
MUST_USE bool read_cash_token(const CashReader *reader, const SheetRow *row, size_t field,
                              Skipped *skipped, CashToken **out, Error *error);
/* `field` is NAMES_ACCOUNT for the row's own account. `term` says which party it is to be. */
MUST_USE bool read_cash_party(const CashReader *reader, const SheetRow *row, size_t field,
                              unsigned term, CashEntry *entry, Error *error);
/* The block, the transaction's hash and the memo. */
MUST_USE bool read_references(const Sheet *sheet, const SheetRow *row, CashEntry *entry,
                              Error *error);
/* NULL if it has none. */
const char *read_narrative(const Sheet *sheet, const SheetRow *row);

/* namesakes.c */
void leave_out_namesakes(const Sheet *sheet, SheetHeader *header);

/* layouts.c */
MUST_USE bool layout_check(const Sheet *sheet, const SheetHeader *header, Error *error);
const char *layout_in_words(const Sheet *sheet, const SheetHeader *header);
void layout_learn_signs(CashReader *reader);
bool row_is_voided(const Sheet *sheet, const SheetRow *row);
/* Adds an entry for each side of the row. `dated` has its place and date. */
MUST_USE bool layout_read_row(const CashReader *reader, const SheetRow *row, const CashEntry *dated,
                              Skipped *skipped, Error *error);

/* balance_rows.c. `*is_one` says whether it is an opening or a closing row; if so, it is read. */
MUST_USE bool read_balance_row(const CashReader *reader, const SheetRow *row, bool *is_one,
                               Error *error);
/* read.c: the row's line, place and date. `date` may be empty. */
MUST_USE bool start_entry(const CashReader *reader, const SheetRow *row, Bytes date, CashEntry *out,
                          Error *error);

/* suggest.c: the options that would read this header, or NULL. */
const char *suggest_options(const Sheet *sheet, const SheetHeader *header);
