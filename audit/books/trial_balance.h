/* A company's opening or closing balances, held against the ledger in both directions. */
#pragma once

#include "audit/books/company.h"

/* Before the first block: has the accounts that are listed, and not the company's, replayed too. */
void trial_balance_expect(Company *company, const BalanceClaims *claims);
/* Without block 0: gives the company's accounts what the opening balances say. */
void trial_balance_assume(Company *company);
/* Does nothing if no file was given. */
void trial_balance_compare(Company *company, const BalanceClaims *claims, Figure figure,
                           Differences *differences);
