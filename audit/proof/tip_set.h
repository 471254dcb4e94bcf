/* An archive's tips. The newest rules, and the older ones must lie on its chain. */
#pragma once

#include "audit/proof/proof.h"

typedef struct {
    Tip tip;
    const ArchiveTip *source;
    uint64_t seen_in_run; /* the run in which its block last came by, or NO_BLOCK */
    bool is_unsaved;      /* it is later than the tip, and its block is not in the archive */
} ValidTip;

/* Zeroed, it is empty. */
typedef struct {
    LIST(ValidTip) tips;
    Dict by_hash; /* empty unless there are older tips */
} TipSet;

/* Verifies every tip, and gives `proof` the newest that holds and the faults of the others. */
void tip_set_verify(TipSet *set, const Archive *archive, const ProofOptions *options, Proof *proof);
/* For a family whose every reply has a certificate: gives `proof` the newest whose block the
 * archive holds, if there is one, and forgets those that are newer. The pages must be sorted. */
MUST_USE bool tip_set_choose_held(TipSet *set, const Archive *archive, Proof *proof, Error *error);
void tip_set_note_block(TipSet *set, const Block *block, ChainPlace place);
void tip_set_check_older(const TipSet *set, const History *history, Problems *problems);
