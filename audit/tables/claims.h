/* Balances that somebody claims: a trial balance, or what a ledger answered. */
#pragma once

#include "audit/tables/footing.h"

/* From the narrowest to the widest. */
typedef enum {
    CLAIM_OF_ACCOUNT,
    CLAIM_OF_NAME,  /* the sum of the accounts that a name in the register stands for */
    CLAIM_OF_TOKEN, /* all that the company holds */
    CLAIM_OF_SUPPLY,
    CLAIM_OF_CUSTOMER, /* what the company owes to one */
} ClaimScope;

typedef struct {
    const Ledger *ledger;
    AccountField account; /* present for CLAIM_OF_ACCOUNT */
    SignedNat balance;
    uint64_t line;
    ClaimScope scope;
    const AccountName *name; /* for CLAIM_OF_NAME */
} BalanceClaim;

/* It decides what a row without an account means. */
typedef enum {
    CLAIMS_ON_A_LEDGER,
    CLAIMS_OF_A_COMPANY, /* a trial balance */
    CLAIMS_OF_CUSTOMERS, /* liabilities */
} ClaimsKind;

/* Zeroed before use, but for its kind, its rounding, and the tokens that `skipped` is to ignore. */
typedef struct {
    BalanceClaim *items;
    size_t count;
    size_t capacity;
    ClaimsKind kind;
    const unsigned *rounded_to; /* decimals, or NULL */
    const Register *names;
    bool has_base_units; /* some row of a table does not give tokens */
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
