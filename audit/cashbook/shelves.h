/* Rows and movements, filed so that those on one shelf agree in all but the date. */
#pragma once

#include "audit/cashbook/entry.h"

/* Both lists are in order of time, and borrow their items. A movement may be on several shelves. */
typedef struct {
    CashLinks rows;
    CashLinks movements;
} Shelf;

typedef struct {
    LIST(Shelf) shelves; /* those whose rows give more come first */
    CashEntry **rows;
    CashEntry **movements;
    size_t movement_count;
} Shelves;

/* The `ignored` terms need not agree. */
Shelves shelves_make(const CashLinks *rows, const CashLinks *movements, unsigned ignored);
void shelves_free(Shelves *shelves);

/* Fees are all alike. Those of booked payments go first, so that the others are left with theirs.
 */
typedef enum {
    ROUND_PAYMENTS,
    ROUND_THEIR_FEES,
    ROUND_THE_REST,
    ROUND_COUNT
} Round;

/* What makes a row and a movement of one shelf a pair. */
typedef struct {
    ItemKind kind;
    unsigned ignored;   /* terms */
    uint64_t reach;     /* in days */
    uint64_t closeness; /* unless 0, they differ by at most one part in so many */
} Pairing;

bool pairing_fits(const Pairing *pairing, const CashEntry *row, const CashEntry *movement);
void cash_pair(CashEntry *row, CashEntry *movement, ItemKind kind);
/* Each free row takes the earliest free movement in reach. That makes the most pairs. */
size_t shelf_pair_in_order(const Shelf *shelf, const Pairing *pairing);
/* The nearest in time are paired first. Both return how many pairs they made. */
size_t shelf_pair_nearest(const Shelf *shelf, const Pairing *pairing);
