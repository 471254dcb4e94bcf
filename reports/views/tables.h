/* What `books` and `balances` both show of the tables that they were given. */
#pragma once

#include "reports/model/checklist.h"
#include "reports/model/presenter.h"

/* Such as "2 balances differ", after a comma unless it is the first. Nothing for a count of 0. */
void add_clause(Buffer *text, size_t count, const char *one, const char *many);
void add_table_faults(Buffer *text, size_t wrong_totals, const Skipped *skipped);
/* A sentence on the rows that --ignore-token left out, after a space; or "". */
const char *ignored_rows_in_words(const Skipped *skipped);

/* What it is about: an account, a name that stands for several, or the whole token. */
Cell cell_difference_subject(const Difference *difference);

/* The lines on totals that add up, and on columns that were not read. */
void present_reading(Presenter *out, const Skipped *skipped);
/* `opening` may be NULL. */
void present_wrong_totals(Presenter *out, const BalanceClaims *opening,
                          const BalanceClaims *closing);
void present_unchecked(Presenter *out, const Skipped *skipped);

void check_wrong_totals(Checklist *list, const char *group, const BalanceClaims *claims);
void check_skipped(Checklist *list, const char *group, const Skipped *skipped);
