/* Which line of a table of balances an account counts in. */
#pragma once

#include "audit/tables/claims.h"

/* Of one ledger. It borrows the claims. */
typedef struct {
    const Register *names;
    RowSet by_account;
    RowSet by_name;
    const BalanceClaim *of_token;
} ClaimLines;

ClaimLines claim_lines_of(const BalanceClaims *claims, const Ledger *ledger);
/* The narrowest that covers it, so that nothing counts twice: the account's own line, its name's,
 * its owner's name's, or the token's. NULL if there is none. */
const BalanceClaim *claim_line_for(const ClaimLines *lines, const Account *account);
