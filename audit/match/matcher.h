/* Watches the blocks go by, and collects for each call what a verdict will need. */
#pragma once

#include "audit/journal/intent.h"
#include "audit/match/likeness.h"
#include "audit/match/sighting.h"
#include "audit/match/watch.h"
#include "audit/proof/history.h"

/* The first block that is not the original, but may be it. */
typedef struct {
    Likeness likeness;
    uint64_t block;
    bool capped;
    const char *type_name;
    unsigned differing;      /* the fields in which it is not the original */
    const char *differences; /* the same fields, as words */
    FieldFault fault;
    const Transaction *tx;
} Suspect;

typedef LIST(uint64_t) BlockIds;

/* What people have said of a call's blocks. */
typedef struct {
    BlockIds ruled_out;       /* in any order */
    uint64_t ruled_out_below; /* and all of these */
    uint64_t decided_block;   /* that it is, or NO_BLOCK */
} Rulings;

typedef struct {
    /* Given by the caller, who keeps what they point to. */
    const Call *call;
    const Intent *intent; /* needed only if the call has no stamp */
    uint64_t floor;
    const Rulings *rulings; /* may be given as NULL */
    void *owner;

    const PackedTransaction *expected;
    uint32_t first_equal;  /* the first search for this very call, which collects for all of them */
    uint32_t next_variant; /* one for the same call, but for its spelling; 0 ends the chain */

    BlockIds originals;          /* ascending: those in the latest run that had any */
    uint64_t original_above_tip; /* the first, or NO_BLOCK */
    Suspect *suspect;            /* or NULL */
    /* Unclaimed blocks that are the same call, but for how its fee or an empty memo is spelled. */
    BlockIds respellings;
    /* Of a found call without a stamp: some further candidates, which its other sends may be. */
    const BlockIds *further; /* or NULL */
} Search;

/* Calls without a stamp that nothing tells apart, and that have fewer blocks between them. */
typedef struct {
    LIST(const Search *) calls;
    BlockIds blocks;
} Shortfall;

/* The block that executed longest after its stamp. */
typedef struct {
    uint64_t block;
    uint64_t delay;
} Latecomer;

/* Zeroed but for `rules`, it is ready for searches; they are all added before the first block. */
typedef struct {
    Rules rules;
    LIST(Search) searches;
    uint64_t first_opaque; /* the lowest id that could not be read, once `saw_opaque` */
    bool saw_opaque;
    Latecomer latecomer;
    Nat fee; /* that some block of interest was charged */
    Sightings sightings;
    Watch watch;
    LIST(Shortfall) shortfalls;

    RowSet by_identity;
    RowSet wanted; /* the keys of the blocks to keep */
    Sieve wanted_sieve;
    uint64_t first_stamp;
    CallIndex stamped;
    CallIndex unstamped;
    LIST(size_t) claimants; /* the searches whose original the current block is */
    const Block *block;
    uint64_t run_start;
} Matcher;

/* The call must be mapped. */
void matcher_add(Matcher *matcher, Search search);

void matcher_take(Matcher *matcher, const Block *block, ChainPlace place);
/* After the last block. */
void matcher_finish(Matcher *matcher);

/* Whether the window is known, and no proven block of the journal's time has outlasted it. */
static inline bool matcher_trusts_window(const Matcher *matcher) {
    return HAS(matcher->rules.window) && matcher->latecomer.delay <= matcher->rules.window.value;
}

static inline Transaction search_expected(const Search *search) {
    return transaction_unpack(search->expected);
}

/* `block` lasts only for the call. */
void search_suspect(Search *search, const Block *block, Likeness likeness);
bool search_rules_out(const Search *search, uint64_t id);
/* `ids` are ascending. */
bool ids_contain(const BlockIds *ids, uint64_t id);
int compare_ids(const void *a, const void *b);

static inline bool search_has_original(const Search *search, uint64_t id) {
    return ids_contain(&search->originals, id);
}
