/* The search for one transaction, and what it has found so far. */
#pragma once

#include "audit/match/kept.h"
#include "audit/rules/likeness.h"

/* What people have said of a call's blocks. */
typedef struct {
    BlockIds ruled_out;       /* ascending */
    uint64_t ruled_out_below; /* and all of these */
    uint64_t decided_block;   /* that it is, or NO_BLOCK */
    bool overrules_answer;    /* that decision does, whichever block the answer names */
} Rulings;

typedef struct {
    /* Given by the caller, who keeps what they point to. */
    const Call *call;
    const Intent *intent; /* may be NULL if the call has a stamp */
    uint64_t floor;
    const Rulings *rulings; /* may be given as NULL */

    const PackedTransaction *expected; /* without its stamp, if the call was never sent */
    uint32_t first_equal;  /* the first search for this very call, which collects for all of them */
    uint32_t next_variant; /* one for the same call, but for its spelling; 0 ends the chain */

    BlockIds originals;          /* ascending: those in the latest run that had any */
    uint64_t original_time;      /* of the first that was found, or 0 */
    uint64_t original_above_tip; /* the first, or NO_BLOCK */
    const Lookalike *lookalike;  /* or NULL */
    /* Unclaimed blocks that may be the call again; or NULL. With a stamp, they are the same call
     * but for how its fee or an empty memo is spelled. Without, they are further candidates. */
    BlockIds *repeats;
} Search;

static inline Transaction search_expected(const Search *search) {
    return transaction_unpack(search->expected);
}

static inline bool search_has_stamp(const Search *search) {
    return HAS(search->expected->stamp);
}

static inline bool search_has_original(const Search *search, uint64_t id) {
    return ids_contain(&search->originals, id);
}

static inline bool search_rules_out(const Search *search, uint64_t id) {
    return id < search->rulings->ruled_out_below || ids_contain(&search->rulings->ruled_out, id);
}

void search_add_original(Search *search, uint64_t id, TimeField time);
void search_add_repeat(Search *search, uint64_t id);
/* `block` lasts only for the call. `tx` is its transaction if that is kept already, or NULL. */
void search_set_lookalike(Search *search, const Block *block, const PackedTransaction *tx,
                          Likeness likeness);
