/* A person's decisions, checked as far as they can be before they go on record. */
#pragma once

#include "audit/payments/reconciliation.h"

typedef struct {
    SettlementRecord record;
    const char *table;  /* that it came from, or NULL */
    uint64_t line;      /* there */
    bool is_of_its_row; /* it rules out all the blocks that the report listed for the payment */
    const char *listed; /* that row's `blocks`, if it answers for them all; or NULL */
    const Intent *target;
} Decision;

typedef struct {
    Decision *items;
    size_t count;
    size_t capacity;
    size_t undecided; /* rows of the table that have no outcome yet */
} Decisions;

/* Each row starts as a copy of `given`. */
MUST_USE bool decisions_read_table(Files *files, const char *path, const Mapping *mapping,
                                   const SettlementRecord *given, Decisions *decisions,
                                   Error *error);
/* Puts its row, if it has one, in front of the error. It returns false. */
bool decision_fail(const Decision *decision, Error *error);

/* Finds each one's intent. A row answers for a payment, so this makes it about the right attempts.
 */
MUST_USE bool decisions_aim(Decisions *decisions, const ReconciliationInput *input, Error *error);
/* Before the pass: lets each rule out or supersede. Gives the blocks that the pass must keep. */
MUST_USE bool decisions_prepare(const Decisions *decisions, ReconciliationInput *input,
                                BlockIds *blocks, Error *error);
/* After it: completes each record, and refuses them all if any cannot be right. */
MUST_USE bool decisions_check(Decisions *decisions, const Reconciliation *all, Error *error);
/* After it too: adds the acceptance of the open finding that has this id. */
MUST_USE bool decisions_accept(Decisions *decisions, const char *id, const SettlementRecord *given,
                               const Reconciliation *all, Error *error);
