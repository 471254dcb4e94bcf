/* A journal as a table: an entry's fields, its argument's and one send's, flat in each row. */
#pragma once

#include "audit/journal/entry.h"
#include "audit/journal/journal.h"
#include "decoders/io/input.h"

MUST_USE bool journal_read_csv(Input *input, const JournalContext *context, Journal *journal,
                               Error *error);
