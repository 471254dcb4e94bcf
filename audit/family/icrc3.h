/* The family of ICRC-3: each block is a Value, stored as CBOR. Of a repeated key, the first counts.
 */
#pragma once

#include "audit/family/family.h"

extern const BlockFamily icrc3_family;
extern const LogReader icrc3_readers[];

void icrc3_read_block(const Node *value, uint64_t id, Block *out);
Charges icrc3_read_charges(const Block *block);
unsigned icrc3_departures(const Block *block);
bool icrc3_repeats_a_key(const Node *value);
MUST_USE bool icrc3_read_tip(TipReply reply, Tip *tip, Problems *problems);
/* Reads [owner] or [owner, subaccount]. */
MUST_USE bool account_from_value(const Node *value, Account *out);
