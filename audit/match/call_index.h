/* Finds the calls that a block could concern, without looking at the others.
 *
 * A transaction has facets, such as its payee's owner or its amount, any of which it may lack. A
 * query names some facets and a range of stamps or floors. It visits every call in that range that
 * agrees with the block on each named facet that both have, and rarely any other. */
#pragma once

#include "audit/match/sieve.h"
#include "audit/model/facets.h"
#include "audit/model/packed.h"

typedef struct {
    const PackedTransaction *expected;
    uint64_t floor;
    size_t number; /* what visitors know it by */
} IndexedCall;

/* Returns true if this visitor need never see the call again. That is what keeps the work linear
 * when many calls resemble many blocks. */
typedef bool CallVisitor(void *context, size_t call);

typedef struct {
    CallVisitor *visit;
    unsigned facets;
    bool by_floor; /* the range is of floors, not stamps */
    uint64_t low;
    uint64_t high;
} CallQuery;

typedef struct IndexView IndexView;

/* Zeroed, it is empty. All calls are added before the first query. */
typedef struct {
    LIST(IndexedCall) calls;
    /* By facets: one for each kind of query so far, built when first needed. */
    IndexView *views[1 << FACET_COUNT];
    unsigned facets_in_use;
    Sieve stamps;
} CallIndex;

void call_index_add(CallIndex *index, IndexedCall call, const Facets *facets);
/* False only if no call has this stamp. */
bool call_index_may_have_stamp(CallIndex *index, uint64_t stamp);
void call_index_free(CallIndex *index);
void call_index_visit(CallIndex *index, const Facets *block, CallQuery query, void *context);
