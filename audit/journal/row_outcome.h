/* What the rows of a table say became of their calls: by a word, a block and a count of attempts.
 */
#pragma once

#include "audit/journal/row.h"
#include "audit/journal/words.h"

/* What the whole of the two columns shows. */
typedef struct {
    Vocabulary vocabulary;
    bool has_words;      /* else the column is empty throughout, or there is none */
    bool counts_retries; /* some row with 0 attempts was sent, so 0 stands for a first send */
} Outcomes;

Outcomes outcomes_of(const Sheet *sheet);
/* Sets the outcome of the one send that a row gives. */
void outcomes_apply(Outcomes *outcomes, const Sheet *sheet, const SheetRow *row, Intent *intent);
/* After the last row: leaves the intent with its real sends, those that no row shows too. */
void outcomes_finish(const Outcomes *outcomes, Intent *intent);
