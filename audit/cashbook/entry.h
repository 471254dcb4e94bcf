/* The one kind of entry to which every layout of a cash book, and every movement, is reduced. */
#pragma once

#include "audit/books/company.h"
#include "audit/cashbook/misdated.h"
#include "audit/tables/rounding.h"

#define DATE_TOLERANCE_DAYS 3

/* What a row can say of a movement. */
enum {
    TERM_ACCOUNT = 1 << 0,
    TERM_BLOCK = 1 << 1,
    TERM_TX_HASH = 1 << 2,
    TERM_COUNTERPARTY = 1 << 3,
    TERM_AMOUNT = 1 << 4,
    TERM_FEE = 1 << 5,
    TERM_NET = 1 << 6,
    TERM_MEMO = 1 << 7,
    TERM_DATE = 1 << 8,
    TERMS_FIGURES = TERM_AMOUNT | TERM_FEE | TERM_NET,
    TERMS_ALL = 2 * TERM_DATE - 1,
};

/* Where one mistake shows in several ways, it has the first of their kinds. */
typedef enum {
    ITEM_NONE,
    ITEM_COUNTERPARTY_DIFFERS,
    ITEM_ACCOUNT_DIFFERS,
    ITEM_AMOUNT_DIFFERS,
    ITEM_CUT_OFF,
    ITEM_DATE_DIFFERS,
    ITEM_NOT_BOOKED,
    ITEM_NOT_ON_LEDGER,
    ITEM_BOOKED_TWICE,
} ItemKind;

typedef struct CashEntry CashEntry;

typedef struct {
    ItemKind kind;
    SignedNat amount;          /* the ledger's effect less the book's */
    const CashEntry *row;      /* or NULL */
    const CashEntry *movement; /* or NULL */
    Nat misposted; /* what it puts in the wrong place, with no effect on the token's balance */
} CashItem;

/* One ledger's reconciliation: book_balance + items + rounding + unexplained = ledger_balance. */
typedef struct {
    const Ledger *ledger;
    const Company *company;
    Rounding precision;
    Nat usual_fee; /* the last that the company paid */
    SignedNat book_balance;
    LIST(CashItem) items;
    Amount rounding;
    SignedNat unexplained;
    Amount unread_fees; /* the part of that which a book with no fees was never asked for */
    SignedNat ledger_balance;
} CashToken;

/* A row gives an address, or a name that stands for several. A movement has all that apply. */
typedef struct {
    const Account *address;
    const AccountName *name;
    const AccountName *owner_name;
} CashParty;

/* What a row books to one account in one token, or what a block did to one. */
struct CashEntry {
    CashToken *token;
    unsigned terms; /* that it gives */
    unsigned loose; /* of those: a name, a rounded figure, or a date that may be some days out */
    PeriodSide side;
    TimeField time;
    uint64_t day; /* of that time, in the book's zone */
    CashParty account;
    CashParty counterparty;
    SignedNat amount; /* in, or if negative out */
    Nat fee;
    SignedNat net;  /* its effect on the balance */
    uint64_t block; /* or NO_BLOCK */
    const Hash *tx_hash;
    Bytes memo;

    /* Of a row. */
    uint64_t line;
    size_t place; /* among the table's rows, from 1: records may share a line */
    const char *narrative;
    const SignedNat *balance; /* the running balance that it states, or NULL */
    uint64_t blur; /* of what a day's sums leave over: how many more figures went into it */
    bool is_receipt;
    bool is_gross;         /* its layout keeps money in apart from money out */
    bool has_both_parties; /* so it counts only if its account is the company's */
    const CashEntry *twin; /* the earlier row that it repeats; of a batch, that row or a movement */

    /* Of a movement. */
    const Movement *source;   /* NULL for a sum of several */
    const CashEntry *payment; /* of a fee that is booked apart */
    bool is_optional;         /* it is nothing, or rounds to nothing */

    CashEntry *partner; /* on the other side */
    ItemKind kind;      /* ITEM_NONE if the two agree */
};

typedef LIST(CashEntry) CashEntries;
typedef LIST(CashEntry *) CashLinks;

static inline bool cash_is_matched(const CashEntry *entry) {
    return entry->partner && !entry->kind;
}

/* A row that may be a fee alone. */
static inline bool cash_is_a_fee(const CashEntry *row) {
    return row->terms & TERM_NET && row->net.is_negative &&
           nat_equal(row->net.magnitude, row->token->usual_fee);
}

/* The terms of the row on which the movement disagrees. */
unsigned cash_differences(const CashEntry *row, const CashEntry *movement);
uint64_t cash_party_key(const CashParty *given);
/* Equal for rows that give the same in those terms, whatever their dates. */
uint64_t cash_row_key(const CashEntry *row, unsigned terms);

enum {
    MOST_KEYS = 32 /* two each for the account, the counterparty and the three figures */
};
/* The keys of all rows that could agree with it in those terms. Returns how many. */
size_t cash_movement_keys(const CashEntry *movement, unsigned terms, unsigned loose,
                          uint64_t keys[MOST_KEYS]);

/* What a row that was booked twice stands for, or NULL. */
const CashEntry *cash_repeated_movement(const CashEntry *row);
/* The hash of a movement's block, where nothing numbers that; or NULL. */
const Hash *cash_block_hash(const CashEntry *entry);
/* What the minter or the cycles ledger wrote in its block, or NULL. */
const SystemMemo *cash_system_memo(const CashEntry *entry);
/* Those terms in words, or "nothing". */
const char *cash_terms_in_words(unsigned terms, Arena *arena);
const char *item_kind_name(ItemKind kind);
