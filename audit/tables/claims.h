/* Balances that somebody claims: a trial balance, or what a ledger answered. */
#pragma once

#include "audit/tables/account_sheet.h"

typedef struct {
    const Ledger *ledger;
    AccountField account; /* absent for the total supply */
    Nat balance;
} BalanceClaim;

/* Zeroed before use. */
typedef struct {
    BalanceClaim *items;
    size_t count;
    size_t capacity;
    Skipped skipped;
    /* If they were read from a ledger at work, each held at some length of the log from this on. */
    TimeField log_length;
} BalanceClaims;

/* JSON or a table, by content. */
MUST_USE bool claims_read(Files *files, const char *path, const Ledgers *ledgers,
                          const Mapping *mapping, BalanceClaims *claims, Error *error);
