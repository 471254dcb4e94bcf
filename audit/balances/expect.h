/* Comparing the replayed books with what somebody claims. */
#pragma once

#include "audit/balances/books.h"

/* Reads JSON or a table, and adds each difference to the books, which are not yet finished. */
MUST_USE bool books_compare(Books *books, const char *path, Error *error);
