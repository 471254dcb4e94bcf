/* Applies blocks to the books, and reports what a correct ledger never does. */
#pragma once

#include "audit/balances/books.h"
#include "audit/model/finding.h"
#include "audit/tables/parties.h"

/* What one block does to balances: who pays what, and who gets the fee. */
typedef struct {
    const char *kind;    /* "transfer", "mint", "burn" or "approve"; NULL if it moves nothing */
    const Account *from; /* pays the amount and the fee; NULL for a mint */
    const Account *to;   /* gets the amount, less the fee of a mint; NULL if nobody does */
    Nat amount;          /* 0 for an approval */
    Nat fee;
    AccountField collector;    /* absent if the fee is burned */
    bool collector_is_unknown; /* a block before the archive's first names it */
    bool ignores_collector;    /* it names another than the one that ICRC-107 appointed */
    bool lacks_fee;            /* an approval that records none */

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

/* What earlier blocks have said about fees. Zeroed but for `rules`, none has. */
typedef struct {
    const Rules *rules;
    LIST(CollectorRun) named;
    bool uses_icrc107;
    AccountField icrc107_collector;
    Nat last_fee;
    bool has_started;
    uint64_t first_block;
} FeeState;

/* Blocks must come in order. The effect borrows from the block. */
Effect effect_of(FeeState *fees, const Block *block, const Charges *charges);

typedef enum {
    POSTING_PAYER,
    POSTING_PAYEE,
    POSTING_COLLECTOR,
    POSTING_COUNT
} Posting;

/* NULL if the effect has no such posting. */
const Account *posting_account(const Effect *effect, Posting posting);
/* Of a posting that the effect has. It lasts, and has no balance yet. */
Movement posting_movement(const Block *block, const Effect *effect, Posting posting);

/* Holds the stamped transactions of the last one or two windows, and no more. */
typedef struct {
    const Rules *rules;
    RowSet recent; /* both by the minute of the stamp, so that the rows in use stay in the cache */
    RowSet earlier;
    uint64_t recent_since;
} StampCheck;

StampCheck stamp_check_new(const Rules *rules);
/* `identity` is what the ledger deduplicates by. */
void stamp_check_block(StampCheck *check, const Block *block, const Node *identity,
                       Findings *findings);

/* Blocks of one kind, for a warning that speaks of them all. */
typedef struct {
    uint64_t count;
    uint64_t first;
} BlockTally;

/* Zeroed, and then set up by replay_start. */
typedef struct {
    Books *books;
    Findings *findings;
    const Ledger *ledger;
    const PartySet *scope; /* unless NULL, no other account is kept or checked */
    bool lacks_balances;   /* so it keeps none, and checks only what needs none */
    bool lacks_allowances;
    FeeState fees;
    StampCheck stamps;
    BlockTally feeless_approvals;
    BlockTally burns_without_spender;
    BlockTally ignored_collectors;
    BlockTally nft_blocks;
    Arena scratch;
} Replay;

void replay_start(Replay *replay, const Ledger *ledger, Books *books, Findings *findings);
/* The effect borrows from the block. */
Effect replay_block(Replay *replay, const Block *block);
/* For a BlockConsumer's `foresee`. */
void replay_foresee(const Replay *replay, const Block *blocks, size_t count);
/* Call it on the closing balances, before the books are finished. */
void replay_check_minting_account(Replay *replay);
/* Adds the grouped warnings. */
void replay_end(Replay *replay);
