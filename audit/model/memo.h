/* How memos compare. Nothing above this needs to know that the ICP ledger has two. */
#pragma once

#include "audit/model/transaction.h"

/* A memo, as far as it tells payments apart. It borrows from its transaction. */
typedef struct {
    Bytes bytes;    /* empty if there is none */
    bool is_number; /* so either byte order is it */
} Memo;

static inline Memo memo_of(const Transaction *tx) {
    return (Memo){tx->memo.value, tx->memo_is_number};
}

bool memos_equal(Memo a, Memo b);
/* Neither is empty, and they are not equal. */
bool memos_differ(Memo a, Memo b);
/* Equal memos have one hash, and no memo has 0. */
uint64_t memo_hash(Bytes memo);

/* Whether the block has exactly the memos that the call would leave. Here empty is not none. */
bool has_exact_memo(const Transaction *expected, const Transaction *logged);
/* Whether the call's memo is a number with more digits than a double keeps. */
bool memo_may_be_rounded(const Transaction *expected);
/* Whether it could be the block's, after a double or a spreadsheet has held it. */
bool memo_is_rounded(const Transaction *expected, const Transaction *logged);
