/* What the company owes its customers, against what it holds. */
#pragma once

#include "audit/books/company.h"

typedef struct {
    const Ledger *ledger;
    SignedNat held;
    Nat owed; /* without negative rows, which would hide a shortfall */
    SignedNat surplus;
    size_t customers;
} Coverage;

/* Zeroed, none were given. */
typedef struct {
    BalanceClaims rows;
    LIST(Coverage) coverage;
    LIST(const BalanceClaim *) negative_rows;
    size_t shortfalls;
} Liabilities;

/* Adds the coverage of a finished company's token. */
void liabilities_cover(Liabilities *liabilities, const Company *company);
