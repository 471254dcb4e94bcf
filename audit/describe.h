/* Calls and amounts in plain terms. The text may hold anything; a writer must escape it. */
#pragma once

#include "audit/archive/ledger_info.h"
#include "decoders/value/amount.h"

/* "1.5 TKA", or "150000000 base units" where `info` is NULL or has no decimals. */
void describe_amount(Buffer *out, Nat amount, const LedgerInfo *info);
/* "transfer 1.5 TKA to ...". */
void describe_movement(Buffer *out, const Transaction *transaction, const LedgerInfo *info);
/* As text if it is any, else in hex. */
void describe_memo(Buffer *out, Bytes memo);
/* The rest of it: the memo, the fee and the stamp as a date. */
void describe_particulars(Buffer *out, const Transaction *transaction, const LedgerInfo *info);
/* A Nat or Int Value, in decimal. */
void describe_integer(Buffer *out, const Node *value);
/* Any Value, on one line. */
void describe_value(Buffer *out, const Node *value);
/* As describe_amount, or without `in_words` as bare base units. */
void describe_signed(Buffer *out, SignedNat value, const LedgerInfo *info, bool in_words);
const char *signed_text(SignedNat value, Arena *arena);
