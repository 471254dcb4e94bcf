/* The blocks and calls between one pair of accounts, filed so that those that may resemble a call
 * are found without looking at the others. */
#pragma once

#include "audit/match/lineup.h"
#include "audit/payments/resemblance.h"

/* What kind of thing is looked for. Calls that have a key are filed apart. */
typedef enum {
    NEIGHBOUR_BLOCK,  /* that nobody claims */
    NEIGHBOUR_PAID,   /* a call with a block of its own */
    NEIGHBOUR_OPEN,   /* any other call of a payment that may have been made */
    NEIGHBOUR_UNPAID, /* a call of a payment that was not */
    NEIGHBOUR_KINDS,
} NeighbourKind;

typedef struct {
    Subject subject;
    Judgement *judgement;
} LedgerCall;

/* Zeroed but for the first four, it is ready. */
typedef struct {
    const LedgerCall *calls; /* by time, and then in the journal's order */
    size_t call_count;
    const Sighting *const *blocks; /* by id */
    size_t block_count;

    NeighbourKind *kinds; /* of each call */
    unsigned shelves;     /* a bit for each kind that there is, with and without a key */
    Lineup lineup;
    Arena scratch;
} Neighbours;

/* Takes the index of a block or of a call. Returns true once it has seen enough. */
typedef bool NeighbourVisitor(void *context, size_t index);

void neighbours_file(Neighbours *neighbours);
void neighbours_clear(Neighbours *neighbours);

/* Visits at least all of a kind, from `first` on, that resemble the call, are not known apart from
 * it, and are within `span`. Some may be visited twice. Returns whether the visitor had enough. */
bool neighbours_visit(Neighbours *neighbours, const LedgerCall *call, NeighbourKind kind,
                      size_t first, Span span, NeighbourVisitor *visit, void *context);
/* The same, of blocks with its amount and its stamp, whenever they executed. */
void neighbours_visit_stamp(Neighbours *neighbours, const LedgerCall *call, size_t first,
                            NeighbourVisitor *visit, void *context);
