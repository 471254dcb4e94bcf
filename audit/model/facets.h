/* The parts of a transaction, each as a hash, so that any set of them makes a key. */
#pragma once

#include "audit/model/transaction.h"

enum {
    FACET_FROM = 1 << PARTY_FROM, /* owners */
    FACET_TO = 1 << PARTY_TO,
    FACET_SPENDER = 1 << PARTY_SPENDER,
    FACET_OWNERS = FACET_FROM | FACET_TO | FACET_SPENDER,
    FACET_SUBACCOUNTS = FACET_OWNERS << PARTY_COUNT,
    FACET_IS_APPROVAL = 1 << 6,
    FACET_AMOUNT = 1 << 7,
    FACET_MEMO = 1 << 8, /* an empty memo counts as none */
    FACET_COUNT = 9,
    ALL_FACETS = (1 << FACET_COUNT) - 1,
};

typedef struct {
    unsigned present;
    uint64_t hash[FACET_COUNT]; /* 0 for one that it lacks */
} Facets;

Facets facets_of(const Transaction *transaction);
/* A hash of those of its facets that `shape` names. */
uint64_t facets_key(const Facets *facets, unsigned shape);

static inline uint64_t facet_owner(const Facets *facets, Party party) {
    return facets->hash[party];
}

static inline uint64_t facet_subaccount(const Facets *facets, Party party) {
    return facets->hash[PARTY_COUNT + party];
}
