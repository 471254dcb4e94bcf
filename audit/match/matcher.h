/* Watches the blocks go by, and collects for each call what a verdict will need. */
#pragma once

#include "audit/match/call_index.h"
#include "audit/match/likeness.h"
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

/* The first LIMIT_LISTED_PER_KIND at most, ascending. */
typedef LIST(uint64_t) BlockIds;

typedef struct {
    /* Given by the caller, who keeps what they point to. */
    const Call *call;
    uint64_t floor;
    const uint64_t *ruled_out;
    size_t ruled_out_count;
    void *owner;

    Transaction expected;
    /* The originals in the latest run that had any: the first few, and how many. */
    BlockIds originals;
    uint64_t original_count;
    uint64_t originals_run;
    uint64_t original_above_tip; /* the first, or NO_BLOCK */
    Suspect suspect;

    /* Blocks that no call claims, and that may be this payment made again: */
    BlockIds respellings;       /* the same call, but for how its fee or an empty memo is spelled */
    BlockIds repeats;           /* under another stamp or none, from a day before the stamp on */
    BlockIds repeats_in_window; /* the same, while the call could execute */
} Search;

/* Zeroed but for `rules`, it is ready for searches; they are all added before the first block. */
typedef struct {
    Rules rules;
    LIST(Search) searches;
    uint64_t first_opaque; /* the lowest id that could not be read, once `saw_opaque` */
    bool saw_opaque;

    CallIndex index;
    LIST(size_t) claimants; /* the searches whose original the current block is */
    const Block *block;
} Matcher;

/* The call must be mapped and have a stamp. */
void matcher_add(Matcher *matcher, Search search);

void matcher_take(Matcher *matcher, const Block *block, ChainPlace place);
bool search_has_original(const Search *search, uint64_t id);
