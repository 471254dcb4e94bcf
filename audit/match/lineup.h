/* Numbered items, filed under keys and found by key and time. It only says which items are worth a
 * look: it may give one that is outside the span, and never misses one that is within it. */
#pragma once

#include "audit/model/transaction.h"
#include "decoders/value/timestamp.h"

typedef struct LineupEntry LineupEntry;

/* Zeroed, it is empty. Keys are first wanted, then items are added in ascending order, and then it
 * is scanned. An item under a key that nobody wants costs nothing. */
typedef struct {
    RowSet lines;
} Lineup;

void lineup_want(Lineup *lineup, uint64_t key);
/* An item without a time is within every span. */
void lineup_add(Lineup *lineup, uint64_t key, size_t item, TimeField time);
void lineup_clear(Lineup *lineup);

typedef struct {
    const LineupEntry *at[2]; /* of the items without a time, and of those with one */
    const LineupEntry *end[2];
} LineupScan;

/* Of the items from `first` on. */
LineupScan lineup_scan(Lineup *lineup, uint64_t key, Span span, size_t first);
/* In ascending order. False past the last. */
bool lineup_next(LineupScan *scan, size_t *item);
