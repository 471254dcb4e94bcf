/* Calls and amounts in plain terms. The text may hold anything; a writer must escape it. */
#pragma once

#include "audit/archive/ledger_info.h"

/* "1.5 TKA", or "150000000 base units" where `info` is NULL or has no decimals. */
void describe_amount(Buffer *out, Nat amount, const LedgerInfo *info);
/* "transfer 1.5 TKA to ...". */
void describe_movement(Buffer *out, const Transaction *transaction, const LedgerInfo *info);
/* The rest of it: the memo, the fee and the stamp as a date. */
void describe_particulars(Buffer *out, const Transaction *transaction, const LedgerInfo *info);
/* A Nat or Int Value, in decimal. */
void describe_integer(Buffer *out, const Node *value);
