/* Balances that somebody claims: a trial balance, or what a ledger answered. */
#pragma once

#include "audit/tables/footing.h"

typedef struct {
    const Ledger *ledger;
    AccountField account; /* absent for the total supply */
    SignedNat balance;
    uint64_t line;
} BalanceClaim;

/* Zeroed before use, but for the tokens that `skipped` is to ignore. */
typedef struct {
    BalanceClaim *items;
    size_t count;
    size_t capacity;
    Skipped skipped;
    LIST(TotalLine) wrong_totals;
    LIST(Account) subaccounts; /* as they were written, since an identifier hides the owner */
    /* If they were read from a ledger at work, each held at some length of the log from this on. */
    TimeField log_length;
} BalanceClaims;

/* No account can hold less than nothing, so such a claim is never right. */
static inline bool claim_holds(const BalanceClaim *claim, SignedNat actual) {
    return !claim->balance.is_negative && !actual.is_negative &&
           nat_equal(claim->balance.magnitude, actual.magnitude);
}

/* JSON or a table, by content. */
MUST_USE bool claims_read(Files *files, const char *path, const Ledgers *ledgers,
                          const Mapping *mapping, BalanceClaims *claims, Error *error);
