/* What reading claims from JSON and from a table have in common. */
#pragma once

#include "audit/tables/claims.h"

typedef struct {
    uint8_t ledger[sizeof(Principal)];
    uint8_t account[ACCOUNT_KEY_BYTES];
    uint8_t name[sizeof(uint64_t)]; /* its line in the register */
    uint8_t scope;
} ClaimKey;

typedef struct {
    const Ledgers *ledgers;
    BalanceClaims *claims;
    RowSet listed; /* of ClaimKey */
    Footing footing;
    uint64_t line; /* of the JSON entry at hand */
} ClaimReader;

/* Fails on a second claim about the same thing. */
MUST_USE bool add_claim(ClaimReader *reader, BalanceClaim claim, Error *error);
MUST_USE bool claim_table_read(ClaimReader *reader, Input *input, const Mapping *mapping,
                               Error *error);
/* Whether --column takes a field of such a table from this record. */
bool claim_table_maps_record(const Mapping *mapping, const Node *record);
