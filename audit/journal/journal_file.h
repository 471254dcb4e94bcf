/* Reading a journal from a file. */
#pragma once

#include "audit/journal/journal.h"

/* `default_ledger` may be NULL. Free the journal whether or not this succeeds. */
MUST_USE bool journal_read(const char *path, const Principal *default_ledger, Journal *journal,
                           Error *error);
