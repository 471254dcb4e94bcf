/* The gas that the minter burns on one ledger, before it burns a token on another. */
#pragma once

#include "audit/family/family.h"
#include "audit/model/call.h"
#include "audit/model/profile.h"

typedef struct {
    uint64_t block;
    TimeField time;
    bool is_refunded;
} GasBurn;

/* What one ledger shows of the withdrawals that it watches for. Zeroed, there are none. */
typedef struct {
    RowSet withdrawals;
    LIST(GasBurn) burns; /* in the order of their blocks */
    RowSet spent;        /* the gas burns, on any ledger, that a token's burn on this one names */
} Gas;

/* The call may be of any ledger and method. */
void gas_watch(Gas *gas, const Call *call);
void gas_take(Gas *gas, const Rules *rules, const Block *block);

/* Whether the block is the gas of a withdrawal that is watched for. */
bool gas_explains(const Gas *gas, uint64_t block);
/* Whether gas was burned for the call from `since` on, and neither came back nor is named by a burn
 * on the token's ledger. */
bool gas_is_outstanding(const Gas *gas, const Gas *of_token, const Call *call, uint64_t since);
