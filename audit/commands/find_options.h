/* The options of `find`, read into a query for each ledger. */
#pragma once

#include "audit/lookup/query.h"
#include "audit/request/result.h"

/* The options that name parties. Only the first two can name owners. */
enum {
    NAMED_ANY, /* --owner and --account together */
    NAMED_LISTED,
    NAMED_PAYER,
    NAMED_PAYEE,
    NAMED_COUNT
};

/* What is read once for all ledgers. */
typedef struct {
    Parties named[NAMED_COUNT];
    LIST(uint64_t) blocks;
} Sought;

MUST_USE bool sought_read(Result *base, Sought *sought, Error *error);
/* Adds the conditions to a query that has its ledger. */
MUST_USE bool sought_query(const Request *request, const Sought *sought, Query *query,
                           Error *error);
/* Leaves `*out` as it is without --sample. */
MUST_USE bool sample_size_read(const Request *request, uint64_t *out, Error *error);
