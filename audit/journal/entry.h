/* One entry of a journal, read into an Intent. */
#pragma once

#include "audit/journal/intent.h"

/* What a journal is read against. */
typedef struct {
    const Principal *default_ledger; /* or NULL */
    /* False if the ledger's decimals are not known. */
    bool (*find_decimals)(const void *ledgers, const Principal *ledger, unsigned *decimals);
    const void *ledgers;
} JournalContext;

typedef struct {
    const Principal *default_ledger; /* or NULL */
    Arena *arena;                    /* for what the intent keeps */
    Arena *scratch;
} EntryContext;

/* The names that an entry and a send may have, each list ending with NULL. */
extern const char *const entry_fields[];
extern const char *const send_fields[];

extern const Send unknown_send;

/* A fault in the entry is no failure: it is kept in `out->fault`, and the caller adds its place.
 * On success, the caller owns the sends. */
MUST_USE bool entry_read(Node *entry, uint64_t line, const EntryContext *context, Intent *out,
                         Error *error);
