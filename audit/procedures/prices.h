/* Closing balances at given prices. Nothing is rounded. */
#pragma once

#include "audit/books/company.h"

/* `digits` over 10 to the power of `scale`. */
typedef struct {
    SignedNat digits;
    unsigned scale;
} Decimal;

typedef struct {
    const Ledger *ledger;
    const char *currency;
    Decimal price;
    SignedNat closing; /* these two once it is valued */
    Decimal value;
} Price;

typedef struct {
    const char *currency;
    Decimal value;
    bool is_complete; /* each token that the company holds has a price in it */
} TotalValue;

/* Zeroed, none were given. */
typedef struct {
    const char *path;
    LIST(Price) of_tokens;
    size_t of_other_tokens;
    LIST(const Ledger *) unpriced; /* that the company holds */
    LIST(TotalValue) totals;
} Prices;

/* A table of `ledger`, `price` and `currency`. */
MUST_USE bool prices_read(Prices *prices, Files *files, const char *path, const Ledgers *ledgers,
                          const Mapping *mapping, Error *error);
/* Values finished companies. */
void prices_apply(Prices *prices, const Company *companies, size_t count);
/* With a point, and without trailing zeros. */
const char *decimal_text(Decimal number, Arena *arena);
