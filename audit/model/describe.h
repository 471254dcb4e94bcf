/* Calls and amounts in plain terms. The text may hold anything; a writer must escape it. */
#pragma once

#include "audit/model/ledger_info.h"

/* "1.5 TKA", or "150000000 base units" where `info` is NULL or has no decimals. */
void describe_amount(Buffer *out, Nat amount, const LedgerInfo *info);
/* "transfer 1.5 TKA to ...". */
void describe_movement(Buffer *out, const Transaction *transaction, const LedgerInfo *info);
/* The names of the bits that are set: "a, b and c". */
void describe_bits(Buffer *out, unsigned bits, const char *const *names);
/* A Nat or Int Value, in decimal. */
void describe_integer(Buffer *out, const Node *value);
/* Any Value, on one line. */
void describe_value(Buffer *out, const Node *value);
