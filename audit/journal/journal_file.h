/* Reading a journal from a file. */
#pragma once

#include "audit/journal/entry.h"
#include "audit/journal/journal.h"

/* JSON Lines, a JSON array or a table, by content. Free the journal whether or not this succeeds.
 */
MUST_USE bool journal_read(const char *path, const JournalContext *context, Journal *journal,
                           Error *error);
