/* The company's own record of its movements, matched with the ledger's both ways. */
#pragma once

#include "audit/books/company.h"

#define DATE_TOLERANCE_DAYS 3

/* What a row can say of a movement. */
enum {
    TERM_ACCOUNT = 1 << 0,
    TERM_BLOCK = 1 << 1,
    TERM_COUNTERPARTY = 1 << 2,
    TERM_AMOUNT = 1 << 3,
    TERM_FEE = 1 << 4,
    TERM_NET = 1 << 5,
    TERM_MEMO = 1 << 6,
    TERM_DATE = 1 << 7,
};

typedef struct CashLine CashLine;

/* A row of the book, or one side of a movement on a ledger. */
struct CashLine {
    const Ledger *ledger;
    unsigned terms;   /* that it gives */
    uint64_t line;    /* of a row */
    uint64_t block;   /* or NO_BLOCK */
    const Hash *hash; /* of a movement's block, where nothing numbers that */
    TimeField time;
    uint64_t day; /* of that time, in the book's zone */
    AccountField account;
    AccountField counterparty;
    SignedNat amount; /* in, or if negative out */
    Nat fee;
    SignedNat net;
    Bytes memo;
    const CashLine *match;
    const CashLine *nearest; /* of one that has no match; or NULL */
};

typedef LIST(CashLine) CashLines;
typedef LIST(CashLine *) CashLinks;

/* Zeroed before use, but for the tokens that `skipped` is to ignore. */
typedef struct {
    CashLines rows;
    CashLines movements;
    Zone zone;
    Skipped skipped;
    size_t outside_period;     /* rows that were skipped for their date, and stand where it says */
    size_t without_fees;       /* rows that have neither a column for the fee, nor a net amount */
    LIST(Account) subaccounts; /* as they were written, since an identifier hides the owner */
    size_t without_blocks;     /* rows whose block has no number to be compared with */
    size_t matched;
    CashLinks only_in_book;
    CashLinks only_on_ledger;
} CashBook;

MUST_USE bool cash_book_read(CashBook *book, Files *files, const char *path, const Ledgers *ledgers,
                             const Mapping *mapping, Period period, Error *error);
void cash_book_add_movements(CashBook *book, const Company *company);
void cash_book_match(CashBook *book);
/* The amount of the exceptions on one ledger: each one's effect, added up without its sign. */
Nat cash_book_exceptions(const CashBook *book, const Ledger *ledger);
/* The terms of the row on which the movement disagrees. */
unsigned cash_differences(const CashLine *row, const CashLine *movement);
/* Those terms in words, or "nothing". */
const char *cash_terms_in_words(unsigned terms, Arena *arena);
