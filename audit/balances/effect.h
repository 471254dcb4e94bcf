/* What one block does to balances: who pays what, and who gets the fee. */
#pragma once

#include "audit/archive/block.h"
#include "audit/match/rules.h"
#include "decoders/base/list.h"

typedef struct {
    const char *kind;    /* "transfer", "mint", "burn" or "approve"; NULL if it moves nothing */
    const Account *from; /* pays the amount and the fee; NULL for a mint */
    const Account *to;   /* gets the amount, less the fee of a mint; NULL if nobody does */
    Nat amount;          /* 0 for an approval */
    Nat fee;
    AccountField collector; /* absent if the fee is burned */
    bool lacks_fee;         /* an approval that records none */

    /* Either means that the effect is not known, and that nothing above is set. */
    bool is_unknown_type;
    const char *schema_fault;
} Effect;

/* Blocks that named one collector, and none another in between. */
typedef struct {
    uint64_t first;
    uint64_t last;
    AccountField collector;
} CollectorRun;

/* What earlier blocks have said about fees. Zeroed but for `rules`, it is at block 0. */
typedef struct {
    const Rules *rules;
    LIST(CollectorRun) named;
    bool uses_icrc107;
    AccountField icrc107_collector;
    Nat last_fee;
    Arena arena; /* `arena.failed` says that memory ran out */
} FeeState;

/* Blocks must come in order. The effect borrows from the block. */
Effect effect_of(FeeState *fees, const Block *block);
/* The top-level `fee`, else `tx.fee`. */
NatField block_fee(const Block *block);
void fee_state_free(FeeState *fees);
