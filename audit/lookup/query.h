/* What `find` looks for in one ledger's blocks. A block must meet every condition. */
#pragma once

#include "audit/proof/period.h"
#include "audit/tables/parties.h"

typedef enum {
    ASPECT_ANY_SIDE,
    ASPECT_LISTED, /* any side, or whoever a system memo names */
    ASPECT_PAYER,
    ASPECT_PAYEE,
    ASPECT_OP,
    ASPECT_AMOUNT,
    ASPECT_LEAST_AMOUNT,
    ASPECT_MEMO,
    ASPECT_REFERENCE,
    ASPECT_TX_HASH,
    ASPECT_BLOCK,
} Aspect;

/* It is met by any one of its values. */
typedef struct {
    Aspect aspect;
    PartySet parties;   /* for the first four */
    RowSet identifiers; /* among those parties, on a ledger that logs owners */
    Dict values; /* for ASPECT_LISTED and the others; a number is its shortest big-endian bytes */
    NatField least;
} Condition;

typedef struct {
    const Ledger *ledger;
    Period period;
    LIST(Condition) conditions;
} Query;

/* The least of its conditions' fits is the block's. */
typedef enum {
    FIT_NO,
    FIT_UNKNOWN, /* what would decide it cannot be read */
    FIT_YES,
} Fit;

Condition condition_of_parties(Aspect aspect, const Parties *parties, const Rules *rules);
/* Takes a copy of the bytes. */
void condition_add_value(Condition *condition, Bytes value);
/* A part of a system memo, as people write it. */
void condition_add_reference(Condition *condition, Bytes text);
void condition_add_number(Condition *condition, Nat number);
Fit query_fit(const Query *query, const Block *block);
bool query_needs_tx_hashes(const Query *query);
/* "transfer", "mint", "burn", "approve", or else its type. */
Bytes block_op(const Block *block);
