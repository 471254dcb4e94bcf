/* The procedures of books, as parts that a report can arrange. */
#pragma once

#include "audit/commands/commands.h"
#include "reports/model/checklist.h"
#include "reports/model/presenter.h"

/* For the headline: the exceptions as clauses, and then sentences on what passed or was not
 * reached, each after a space. */
void add_procedure_faults(Buffer *text, const Procedures *procedures);
void add_procedure_notes(Buffer *text, const Procedures *procedures);
void check_procedures(Checklist *list, const Procedures *procedures);

/* Each is a section of its own, or nothing if it was not asked for. */
void present_round_trips(Presenter *out, const Procedures *procedures);
void present_screening(Presenter *out, const Procedures *procedures);
void present_coverage(Presenter *out, const Procedures *procedures);
void present_earlier(Presenter *out, const Procedures *procedures);
void present_allowances(Presenter *out, const Procedures *procedures);
void present_levels(Presenter *out, const BooksResult *result);
void present_values(Presenter *out, const Procedures *procedures);
void present_sample(Presenter *out, const Procedures *procedures);
/* All those, in that order. */
void present_procedures(Presenter *out, const BooksResult *result);

const char *leg_in_words(const RoundTrip *trip, const Leg *leg);
const char *earlier_in_words(const EarlierExport *export);
/* A clause on the tokens without a row, after a semicolon; or "". */
const char *unlisted_liabilities_in_words(const Liabilities *liabilities);
