/* What a column that is not read may say all the same: a row's outcome, or its ledger. */
#pragma once

#include "audit/journal/words.h"
#include "audit/proof/ledgers.h"

/* Zeroed but for the ledgers, it has seen no cell. */
typedef struct {
    const Ledgers *ledgers;
    RowSet columns;
} IgnoredColumns;

/* Whether it is called status, state, result or error, as a word among others too. */
bool column_may_be_outcome(Bytes name);
/* Whether the cell says that the payment was called off or seen to: as a status, or as the yes of a
 * column with such a name. */
bool ignored_calls_off(const Mapping *mapping, Bytes column, Bytes cell);
/* The same, of a line of a log. */
bool line_calls_off(Bytes line);

/* Every ignored cell of a table comes through here first. Both texts must last until the end. */
void ignored_learn(IgnoredColumns *ignored, Bytes column, Bytes cell);
/* Whether this cell of the intent's row names another ledger than the intent's. */
bool ignored_names_another_ledger(const IgnoredColumns *ignored, Bytes column, Bytes cell,
                                  const Intent *intent);
