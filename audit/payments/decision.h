/* A person's decisions, checked as far as they can be before they go on record. */
#pragma once

#include "audit/payments/reconciliation.h"

typedef struct {
    SettlementRecord record;
    const char *place; /* in the table that it came from, or NULL */
    Judgement *target;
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

/* Before the pass: finds each one's intent, and lets it rule out or supersede. Gives the blocks
 * that the pass must keep. */
MUST_USE bool decisions_prepare(Decisions *decisions, Reconciliation *calls, bool has_archive,
                                BlockIds *blocks, Error *error);
/* After it: completes each record, and refuses them all if any cannot be right. */
MUST_USE bool decisions_check(Decisions *decisions, Reconciliation *calls, const Ledgers *ledgers,
                              Error *error);
