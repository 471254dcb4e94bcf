/* A call or a block, as far as it takes to say that one may be the other's payment. */
#pragma once

#include "audit/model/facets.h"
#include "audit/model/memo.h"
#include "audit/model/profile.h"

/* A payer or a payee that may be anybody. */
#define ANYBODY UINT64_C(1)

/* Accounts are hashes. It borrows from the transaction. */
typedef struct {
    uint64_t payer;   /* its owner, or ANYBODY */
    uint64_t payee;   /* likewise */
    uint64_t pair;    /* those two where they differ, else their accounts */
    uint64_t parties; /* their accounts, as far as the ledger records them */
    bool is_approval;
    bool is_mint;
    bool is_burn;
    bool has_key;         /* of a call, or what serves as one */
    bool has_destination; /* of a call: its memo holds the address or canister that it pays */
    Nat amount;
    Memo memo;
    TimeField time; /* a block's own; a call's stamp, else its first sending */
    TimeField stamp;
} Outline;

/* `facets` are those of the transaction. */
Outline outline_of(const Transaction *tx, const Facets *facets, TimeField time, const Rules *rules);

/* The pair of two different owners. */
static inline uint64_t pair_of(uint64_t payer, uint64_t payee) {
    return quick_mix(quick_mix(0, payer), payee);
}
