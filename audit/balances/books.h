/* The state that a replay keeps, and what it leaves for the report. */
#pragma once

#include "audit/model/system_memo.h"
#include "audit/tables/claims.h"
#include "decoders/value/amount.h"

typedef struct {
    Account account;
    Amount balance;
} Holding;

typedef struct {
    Account from; /* both with `subaccount_given` false, since they are the key */
    Account spender;
    Amount amount;
    TimeField expires_at;
} Allowance;

/* One line of a statement. */
typedef struct {
    uint64_t block;
    Account account;
    TimeField time;
    const char *kind;
    SignedNat amount; /* what moved in or out, before the fee */
    Nat fee;          /* what this account paid */
    AccountField counterparty;
    BytesField memo;
    const SystemMemo *system_memo; /* or NULL */
    SignedNat balance;
    Hash hash;    /* of its block */
    Hash tx_hash; /* if the consumer asked for those, and the block has one */
    bool has_tx_hash;
} Movement;

typedef LIST(Movement) Movements;

/* Of one account or, in a replay that has a scope, of all in it. */
typedef struct {
    Account account;
    TimeField since;
    bool has_started;
    SignedNat opening;
    SignedNat closing;
    Movements movements;
} Statement;

typedef struct {
    AccountField account; /* absent for the total supply, and for a name */
    SignedNat expected;
    SignedNat actual;
    const AccountName *name; /* that stands for several accounts; or NULL */
} Mismatch;

typedef struct {
    uint64_t time; /* never earlier than the point before */
    double supply;
} SupplyPoint;

enum {
    SUPPLY_POINTS = 512
};

/* Evenly spaced blocks, and the last. When it is full, every other point goes. */
typedef struct {
    SupplyPoint points[SUPPLY_POINTS];
    size_t count;
    unsigned halvings;
} SupplyCurve;

/* Made by books_new. Once finished, rows are sorted, those that are zero or expired are gone, and
 * nothing can be looked up any more. */
typedef struct {
    RowSet holdings;
    RowSet allowances;
    Amount supply;
    SupplyCurve curve;
    uint64_t blocks;  /* how many were replayed */
    TimeField as_of;  /* the time at which allowances are judged */
    bool is_complete; /* the effect of every block is known */
    bool has_statement;
    Statement statement;
    BalanceClaims claims; /* less those that are ticked off */
    size_t compared;
    LIST(Mismatch) mismatches;
    Problems quirks;
} Books;

static inline bool allowance_is_live(const Allowance *allowance, uint64_t time) {
    return !amount_is_zero(&allowance->amount) &&
           (!HAS(allowance->expires_at) || allowance->expires_at.value > time);
}

Books *books_new(void);
SignedNat books_balance(Books *books, const Account *account, Arena *arena);
/* Call it after each block. */
void books_sample_supply(Books *books);
/* With `only`, nothing of other accounts is kept. */
void books_finish(Books *books, const Account *only);
static inline Holding *books_holdings(const Books *books) {
    return books->holdings.rows;
}

static inline Allowance *books_allowances(const Books *books) {
    return books->allowances.rows;
}

/* Before and after each block: drops the claims that may be of this very moment, and hold. */
void books_tick_off(Books *books);
/* Makes a difference of each claim that is left and does not hold. The books are not yet finished.
 */
void books_compare(Books *books);
