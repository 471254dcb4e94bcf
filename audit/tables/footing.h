/* Adding up a table's figures as they are written, to tell whether a line is a total of them. */
#pragma once

#include "audit/tables/account_sheet.h"
#include "audit/tables/rounding.h"

typedef struct {
    size_t rows;
    const Ledger *ledger; /* NULL unless all those rows are of it */
    Amount of_fields[MOST_FIELDS];
} Sums;

/* Made by footing_start. */
typedef struct {
    const Sheet *sheet;
    const Ledgers *ledgers;
    bool is_needed;    /* some line is called a total */
    unsigned decimals; /* at which amounts in tokens are added, whatever their token */
    /* The caller may set these two. */
    Rounding rounding; /* at those decimals */
    uint64_t unsummed; /* a bit for each field that no total is a sum of */
    Sums above;
    Sums since_total;
    RowSet tokens;
    size_t totals; /* so far, of those that name no token */
    Arena arena;
} Footing;

/* A line that is called a total, held against the nearest of the sums that it could be. */
typedef struct {
    uint64_t line;
    bool adds_up;
    size_t rows;          /* in that sum */
    const Ledger *ledger; /* NULL unless the figures are in its base units */
    LedgerInfo unit;      /* that ledger's, or just the figures' decimals */
    SignedNat stated;     /* in the first column that does not add up */
    SignedNat sum;
} TotalLine;

void footing_start(Footing *footing, const Sheet *sheet, const Ledgers *ledgers);
void footing_add(Footing *footing, const SheetRow *row);
/* Fails if a figure of the line cannot be read. */
MUST_USE bool footing_check(Footing *footing, const SheetRow *row, TotalLine *out, Error *error);
/* The next total may count from this one. */
void footing_pass_total(Footing *footing, const SheetRow *row);
void footing_free(Footing *footing);
