/* The company's own record of its movements, reconciled with the ledgers. */
#pragma once

#include "audit/cashbook/entry.h"

typedef enum {
    FEES_COLUMN,
    FEES_INCLUDED,
    FEES_ROWS,
    FEES_CHOICES
} Fees;

/* How the book was kept. Zeroed, with an exact row for each side of each movement. */
typedef struct {
    Fees fees;
    bool omits_internal;
    bool is_batched;
    bool is_rounded;
    unsigned decimals; /* to which it is */
} Bookkeeping;

/* A balance in the book that is not what its rows, or the ledger, make it. */
typedef struct {
    const CashEntry *row; /* which states it */
    Figure figure;        /* opening or closing */
    bool is_running;      /* then it was held against the rows before it, and not the ledger */
    SignedNat stated;
    SignedNat actual;
} WrongBalance;

/* Zeroed before use, but for `keeping`, and the tokens that `skipped` is to ignore. */
typedef struct {
    Bookkeeping keeping;
    Skipped skipped;

    /* As it was read. */
    Zone zone;
    const Register *names;
    const char *layout;     /* in words */
    LIST(CashToken) tokens; /* one for each ledger */
    CashEntries booked;     /* in the book's order, whatever their dates */
    CashEntries openings;   /* rows that only state a balance */
    CashEntries closings;
    DatedRows dated;
    LIST(Account) subaccounts; /* as they were written, since an identifier hides the owner */
    unsigned terms;            /* that some row gives */
    size_t voided;             /* rows that --means skips */
    size_t outside_period;     /* rows that are dated so, and stand where that date says */

    /* Once it is reconciled. */
    CashEntries rows;
    CashEntries movements;
    unsigned unread_terms; /* that rows give, and that nothing could be compared with */
    bool lacks_fees;       /* some row has neither a column for the fee, nor a net amount */
    size_t row_count;      /* in the period */
    size_t matched;        /* of those */
    CashLinks only_in_book;
    CashLinks only_on_ledger;
    size_t balances_checked;
    bool balances_run_over_accounts; /* so a running balance is the whole token's */
    LIST(WrongBalance) wrong_balances;
    Fees better_fees;
    size_t better_matched; /* rows that this choice would match, if those are more; else 0 */
} CashBook;

/* The amount of the exceptions on one ledger, each added up without its sign. */
typedef struct {
    Nat effect; /* on the balance, with what is unexplained */
    Nat misposted;
    Nat in_balances; /* that the book states */
} CashExceptions;

/* The values of --fees, --internal, --batch and --round. Each may be NULL. */
MUST_USE bool bookkeeping_parse(const char *fees, const char *internal, const char *batch,
                                const char *round, Bookkeeping *out, Error *error);
MUST_USE bool bookkeeping_rounding(const Bookkeeping *keeping, const Ledger *ledger, Rounding *out,
                                   Error *error);
const char *fees_name(Fees fees);
/* Its layout, and how it was kept. */
const char *cash_book_in_words(const CashBook *book);

MUST_USE bool cash_book_read(CashBook *book, Files *files, const char *path, const Ledgers *ledgers,
                             const Mapping *mapping, Period period, Error *error);
/* `companies` are finished, and there is one for each ledger. */
void cash_book_reconcile(CashBook *book, const Company *companies);

size_t cash_book_item_count(const CashBook *book);
/* What no item, no rounding and no missing column of fees accounts for. */
bool cash_token_is_unexplained(const CashToken *token);
/* Its unchecked rows aside. */
bool cash_book_disagrees(const CashBook *book);
CashExceptions cash_book_exceptions(const CashBook *book, const Ledger *ledger);
/* Near an end of the period, a row or a movement lacks its other half, which may lie beyond. */
bool cash_cut_off_is_open(const CashBook *book);
bool cash_is_near_an_end(const CashEntry *entry);

/* The archive has the days on both sides of the period. */
static inline bool cash_token_shows_cut_off(const CashToken *token) {
    return token->company->before.is_covered && token->company->after.is_covered;
}
