/* The keys that a cash book adds to the report of `books`. */
#pragma once

#include "audit/cashbook/cash_book.h"
#include "decoders/json/json.h"

void json_cash_book(JsonWriter *json, const CashBook *book);
/* Adds to the open list of `differences`. */
void json_wrong_balances(JsonWriter *json, const CashBook *book);
