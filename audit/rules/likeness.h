/* The original, lookalikes and opaque blocks of docs/verdicts.md. These functions are the whole
 * definition; the index only decides which pairs are worth putting to them. */
#pragma once

#include "audit/family/family.h"
#include "audit/model/profile.h"

/* JavaScript and spreadsheets round a stamp by far less than this. */
#define STAMP_TOLERANCE SECOND

typedef enum {
    LIKENESS_NONE,
    LIKENESS_STAMP_AND_AMOUNT, /* lookalike 1 */
    LIKENESS_NEAR_STAMP,       /* lookalike 2 */
    LIKENESS_UNSTAMPED,        /* lookalike 3 */
    LIKENESS_OPAQUE,           /* it cannot be read, and what can does not rule it out */
    LIKENESS_CANDIDATE,        /* of a call without a stamp */
    LIKENESS_NEAR_CANDIDATE,   /* the same, but for its payer or its payee's subaccount */
} Likeness;

/* `expected` is always a call's transaction from rules_map_call, and has a stamp. */
bool is_original(const Transaction *expected, const Block *block);
/* Whether the block also spells each zero subaccount as the call did. */
bool is_spelled_alike(const Transaction *expected, const Block *block);
/* For a block that is not the original. */
Likeness likeness_of(const Rules *rules, const Call *call, const Transaction *expected,
                     const Block *block);
/* Whether the original of one call cannot be a bent record of the other. */
bool calls_differ(const Rules *rules, const Call *a, const Call *b);

/* The same call, but for whether it spells out the fee or an empty memo. */
bool is_respelling(const Transaction *expected, const Block *block);
/* Whether nothing in the block's owners and amount says that it is another payment. Here alone,
 * `expected` may lack a stamp. */
bool may_be_the_payment(const Transaction *expected, const Block *block);

/* Whether the block's amount is a cap that a ledger cut the approval down to. */
bool is_capped(const Transaction *expected, const Block *block);
bool is_approval_cap(Nat amount);
bool block_is_opaque(const Block *block);
/* Whether the block may come from a stamped call although it does not show the stamp. */
bool block_may_hide_stamp(const Rules *rules, const Block *block);

/* Where a block departs from the transaction that a call would leave. */
enum {
    DIFFERS_FROM = 1 << PARTY_FROM,
    DIFFERS_TO = 1 << PARTY_TO,
    DIFFERS_SPENDER = 1 << PARTY_SPENDER,
    DIFFERS_OPERATION = 1 << 3,
    DIFFERS_AMOUNT = 1 << 4,
    DIFFERS_STAMP = 1 << 5,
    DIFFERS_FEE = 1 << 6,
    DIFFERS_MEMO = 1 << 7,
    DIFFERS_EXPIRES_AT = 1 << 8,
    DIFFERS_EXPECTED_ALLOWANCE = 1 << 9,
};

/* The bits above, of every field that differs. The block is the original when there is none. */
unsigned differences_of(const Transaction *expected, const Block *block);

/* The first block that is not a call's original, but may be it. */
typedef struct {
    Likeness likeness;
    unsigned differing; /* the fields in which it is not the original */
    uint64_t block;
    TimeField time;
    bool capped;
    bool has_second_stamp;
    const char *type_name;
    const FieldFault *fault; /* or NULL */
    PackedTransaction tx;
} Lookalike;
