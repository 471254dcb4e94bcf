/* The company's transactions with listed parties. */
#pragma once

#include "audit/lookup/hits.h"
#include "audit/lookup/query.h"

/* Zeroed, nobody is listed. */
typedef struct {
    const char *path;
    Parties listed;
    size_t entries;          /* of the list itself, but for addresses on other chains */
    size_t default_accounts; /* among them: principals that stand for one account alone */
    Hits hits;
    uint64_t unreadable;     /* transactions that may be hits */
    bool lacks_subaccounts;  /* an owner is listed, and a ledger logs only identifiers */
    Query query;             /* for the ledger at hand */
    PartySet known_accounts; /* likewise */
} Screening;

MUST_USE bool screening_read(Screening *screening, Files *files, const char *path,
                             const Mapping *mapping, Error *error);
/* Ledgers that show owners go first, since they show which subaccounts a listed owner has. */
void screening_start(Screening *screening, const Ledger *ledger);
/* Every proven block; only those that are the company's, in the period, can be hits. */
MUST_USE bool screening_take(Screening *screening, const Block *block, bool is_ours, Error *error);
