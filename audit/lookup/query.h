/* What `find` looks for in one ledger's blocks. A block must meet every condition. */
#pragma once

#include "audit/proof/period.h"
#include "audit/tables/parties.h"

typedef enum {
    ASPECT_ANY_SIDE,
    ASPECT_PAYER,
    ASPECT_PAYEE,
    ASPECT_OP,
    ASPECT_AMOUNT,
    ASPECT_LEAST_AMOUNT,
    ASPECT_MEMO,
    ASPECT_TX_HASH,
} Aspect;

/* It is met by any one of its values. */
typedef struct {
    Aspect aspect;
    PartySet parties; /* for the first three */
    Dict values;      /* for the others; an amount is its shortest big-endian bytes */
    NatField least;
} Condition;

typedef struct {
    LIST(Condition) conditions;
    Period period;
} Query;

/* Takes a copy of the bytes. */
void condition_add_value(Condition *condition, Bytes value);
void condition_add_amount(Condition *condition, Nat amount);
bool query_matches(const Query *query, const Block *block);
bool query_needs_tx_hashes(const Query *query);
/* "transfer", "mint", "burn", "approve", or else its type. */
Bytes block_op(const Block *block);
