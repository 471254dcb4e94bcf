/* What makes the report of `books` a workpaper, where it is a document. */
#pragma once

#include "audit/commands/commands.h"
#include "reports/model/presenter.h"

/* What a partner reads and signs. It follows the conclusion, also if verification failed. */
void present_first_page(const Result *base, Presenter *out);
/* For each token, the closing balances in the books against those on the ledger. */
void present_lead_schedules(const BooksResult *result, Presenter *out);
/* For each token, what the exceptions come to, and their value if there are prices. */
void present_exception_amounts(const BooksResult *result, Presenter *out);
/* Each procedure that `books` knows, with its outcome or as not performed. */
void present_programme(const BooksResult *result, Presenter *out);
