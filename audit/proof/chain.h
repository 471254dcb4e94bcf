/* The chain check: follows ids and parent hashes, block by block, towards the tip. */
#pragma once

#include "audit/proof/history.h"

/* Covers a page, and a batch that an archive canister might have stored twice. */
enum {
    CHAIN_RECENT_BLOCKS = 8192
};

typedef struct {
    /* Set by the caller. The rest starts as zero. */
    const Tip *tip; /* NULL if no certificate names one */
    Problems *problems;
    Problems *warnings;

    bool started;
    uint64_t first_id;
    uint64_t last_id;
    uint64_t run_start;
    bool run_starts_at_genesis;
    Hash run_parent;  /* zero if its first block has none */
    History times;    /* of the run that reaches the tip, or else the last one */
    bool reached_tip; /* from here on, nothing above changes but `last_id` */
    uint64_t tip_id;
    uint64_t above_tip;
    uint64_t links_held;
    uint64_t links_broken;
    uint64_t steps_back; /* blocks with an earlier time than their parent */
    uint64_t first_step_back;
    bool saw_certified_index;
    FieldFault last_fault;
    Hash recent[CHAIN_RECENT_BLOCKS]; /* by id, modulo the size */
} Chain;

/* Takes the next block, in the order of sorted pages. Returns false if its id has been seen. */
bool chain_take(Chain *chain, const Block *block, const char *path, ChainPlace *place);
const Hash *chain_last_hash(const Chain *chain);
