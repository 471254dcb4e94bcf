/* The steps of a reconciliation, in their order. None of them knows a layout. */
#pragma once

#include "audit/cashbook/cash_book.h"

/* What is left between a row and its movements that is no item. */
typedef struct {
    const CashEntry *entry;
    SignedNat amount; /* the ledger's effect less the book's */
    Nat fee;          /* in that, if the row gives no fee */
} Gap;

/* Both sides as one choice of --fees has them, with the days around the period. */
typedef struct {
    CashEntries rows;
    CashEntries movements;
    /* What the matching leaves over. */
    CashLinks free_rows;
    CashLinks free_movements;
    LIST(Gap) gaps;
} Sides;

/* sides.c. This one comes first, and once. */
void cash_settle_rows(CashBook *book);
Sides cash_sides(const CashBook *book, Fees fees);
void cash_sides_free(Sides *sides);
/* Whether it is dated in the period, or at most seven days outside. */
bool cash_is_near_period(const CashBook *book, const CashEntry *row);

/* match.c: each row with one movement that agrees with all that it gives. */
void cash_match(Sides *sides);
/* batch.c: each day's rows with that day's movements. */
void cash_match_batches(Sides *sides);

/* explain.c: gives each entry that is left over its kind, and perhaps a partner. */
void cash_explain(Sides *sides, bool is_batched);
/* items.c: one for each mistake. */
void cash_list_items(CashBook *book, const Sides *sides);

/* balances.c: the running balances, and the opening and closing rows. */
void cash_check_balances(CashBook *book);
