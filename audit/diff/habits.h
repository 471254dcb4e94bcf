/* The fee and the collector of the last old blocks, against each that the new blocks show. */
#pragma once

#include "audit/balances/replay.h"
#include "audit/diff/comparison.h"

typedef enum {
    PAYER_TRANSFER,
    PAYER_APPROVAL,
    PAYER_MINT,
    PAYER_BURN,
    PAYER_COUNT
} FeePayer;

/* Zeroed, no block has shown one. */
typedef struct {
    NatField usual[PAYER_COUNT];
    NatField last_shown[PAYER_COUNT]; /* by an old block of that very kind */
    LIST(Nat) reported;
    bool was_compared;
} FeeHabit;

typedef enum {
    COLLECTOR_UNSEEN,
    COLLECTOR_NOBODY,
    COLLECTOR_ACCOUNT,
    COLLECTOR_EARLIER, /* the one that a block before both exports names */
} FeeCollectorKind;

typedef struct {
    FeeCollectorKind kind;
    Account account;
    uint64_t block;
} FeeCollector;

/* Zeroed, no block has shown one. */
typedef struct {
    FeeCollector usual;
    FeeCollector overruled; /* what old blocks went on naming after ICRC-107 appointed another */
    LIST(FeeCollector) reported;
    bool was_appointed;
    bool was_compared;
} CollectorHabit;

/* Each new value is a change of its own, so that to allow one hides no other. */
void fee_habit_take(FeeHabit *habit, const Block *block, const Charges *charges, bool is_new,
                    ExportComparison *comparison);
/* Compares the fees that two ledger.json state. */
void fee_habit_take_stated(FeeHabit *habit, Nat old, Nat new, ExportComparison *comparison);
/* `replay` has just taken the block, which had this effect. */
void collector_habit_take(CollectorHabit *habit, const Replay *replay, const Block *block,
                          const Charges *charges, const Effect *effect, bool is_new,
                          ExportComparison *comparison);
