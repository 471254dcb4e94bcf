/* The keys that a cash book adds to the report of `books`. */
#pragma once

#include "audit/books/cash_book.h"
#include "decoders/json/json.h"

void json_cash_book(JsonWriter *json, const CashBook *book);
