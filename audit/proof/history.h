/* What a finished pass established about a ledger. Verdicts rest on this alone. */
#pragma once

#include "audit/family/family.h"

typedef struct {
    const char *defect; /* why the archive is not verified; NULL if it is, or would be but for
                           --uncertified */
    /* Blocks from `first_proven` up to, not including, `log_length` are proven. */
    uint64_t first_proven;
    uint64_t log_length;
    bool ids_are_uncertified; /* they are only the exporter's word, and may be wrong either way */
    bool ids_may_be_higher;   /* that; or they follow the smaller of two readings, or are made up */
    TimeField certified_time;
    TimeField first_time; /* of the first proven block that has one */
    TimeField tip_time;
    TimeField genesis_time;
    TimeField earliest_time;         /* of any proven block */
    TimeField earliest_stamped_time; /* of any proven block that has a stamp */
    bool shows_stamps;               /* some proven block has one that is not just its own time */
    /* Where nothing numbers the blocks, an id is only a place in this list. Else it is empty. */
    const Hash *hashes;
    size_t hash_count;
} History;

static inline bool history_proves(const History *history, uint64_t id) {
    return id >= history->first_proven && id < history->log_length;
}

static inline bool history_is_unnumbered(const History *history) {
    return history->hash_count > 0;
}

/* Whether a ledger that had blocks has none now, as after a reinstall. */
static inline bool history_was_emptied(const History *old, const History *new) {
    return old->log_length && !new->log_length &&HAS(new->certified_time) &&
           new->certified_time.value >= old->certified_time.value;
}

/* The hash that stands in for a block's number; NULL if it has one, or if `history` is NULL. */
const Hash *hash_for_number(const History *history, uint64_t id);
/* What reports call the block: its number, or that hash. */
HashText block_name(const History *history, uint64_t id);

/* Takes in the times of the next block of the run that leads to the tip. */
void history_note_block(History *history, const Block *block);

/* Where a block stands when a consumer sees it. It is proven only if the pass ends with
 * `first_proven` equal to `run_start` and the block below `log_length`. */
typedef struct {
    uint64_t run_start; /* the first id of the unbroken run that the block belongs to */
    bool above_tip;
} ChainPlace;

enum {
    FORESEEN_BLOCKS = 32
};

/* Sees each id once, in ascending order. The block lasts only for the call. */
typedef struct {
    bool (*take)(void *context, const Block *block, ChainPlace place, Error *error);
    void *context;
    bool needs_tx_hashes;
    /* Unless NULL, is shown up to FORESEEN_BLOCKS before it takes them, so that it can prefetch. */
    void (*foresee)(void *context, const Block *blocks, size_t count);
} BlockConsumer;
