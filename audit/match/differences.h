/* Where a block departs from the transaction that a call would leave. */
#pragma once

#include "audit/archive/block.h"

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
/* Those fields in words: "amount and memo". */
const char *describe_differences(const Transaction *expected, const Block *block, Arena *arena);

static inline bool same_nat(NatField a, NatField b) {
    return a.state == b.state && nat_equal(a.value, b.value);
}

static inline bool same_time(TimeField a, TimeField b) {
    return a.state == b.state && a.value == b.value;
}
