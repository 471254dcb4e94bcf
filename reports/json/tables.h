/* What `books` and `balances` both say of the tables that they were given. */
#pragma once

#include "audit/tables/claims.h"
#include "decoders/json/json.h"

/* Entries of `differences`, which is open. */
void json_wrong_totals(JsonWriter *json, const BalanceClaims *claims, const char *of);
void json_skipped(JsonWriter *json, const Skipped *skipped);
