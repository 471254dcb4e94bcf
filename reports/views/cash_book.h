/* What `books` shows of the cash book. Without one, only --round is told of. */
#pragma once

#include "audit/cashbook/cash_book.h"
#include "reports/model/checklist.h"
#include "reports/model/presenter.h"

/* The headline's clauses on what is wrong, and its sentences on what the verdict does not reach. */
void add_cash_verdict(Buffer *text, const CashBook *book);
void add_cash_limits(Buffer *text, const CashBook *book);

/* Lines on how the book was read. */
void present_cash_reading(Presenter *out, const CashBook *book);
/* Sections of its own. */
void present_reconciliation(Presenter *out, const CashBook *book);

/* Parts of their own, which only a document has. */
void present_matches(Presenter *out, const CashBook *book);
void present_cut_off(Presenter *out, const CashBook *book);

const char *item_in_words(const CashItem *item, Arena *arena);
const char *movement_in_words(const CashEntry *movement, Arena *arena);
const char *wrong_balance_in_words(const WrongBalance *wrong);

void check_cash_book(Checklist *list, const CashBook *book);
