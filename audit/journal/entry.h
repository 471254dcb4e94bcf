/* One entry of a journal, read into an Intent. */
#pragma once

#include "audit/journal/journal.h"
#include "decoders/io/files.h"

/* What a journal is read against. */
typedef struct {
    const Principal *default_ledger; /* or NULL */
    /* False if the ledger's decimals are not known. */
    bool (*find_decimals)(const void *ledgers, const Principal *ledger, unsigned *decimals);
    const void *ledgers;
} JournalContext;

typedef struct {
    const Principal *default_ledger; /* or NULL */
    Arena *scratch;
    bool is_flat; /* a row of a table, whose fields stand in no `arg` or `sends` */
} EntryContext;

/* The names that an entry and a send may have, each list ending with NULL. */
extern const char *const entry_fields[];
extern const char *const send_fields[];

extern const Send unknown_send;

/* Always gives an intent. If it returns false, the caller sets the intent's fault from `error`. */
MUST_USE bool entry_read(Node *entry, uint64_t line, const EntryContext *context, Intent *out,
                         Error *error);

/* A journal as a table: an entry's fields, its argument's and one send's, flat in each row. */
MUST_USE bool journal_read_csv(Input *input, const JournalContext *context, Journal *journal,
                               Error *error);

/* JSON Lines, a JSON array or a table, by content.
 */
MUST_USE bool journal_read(Files *files, const char *path, const JournalContext *context,
                           Journal *journal, Error *error);
