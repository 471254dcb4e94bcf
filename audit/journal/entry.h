/* One entry of a journal, read into an Intent. */
#pragma once

#include "audit/journal/journal.h"
#include "audit/proof/ledgers.h"
#include "decoders/value/builder.h"

/* What a journal is read against. */
typedef struct {
    const Ledgers *ledgers;
    const Settings *settings;
    const char *command; /* that the user ran, for an error that shows how to complete it */
    bool may_be_empty;
} JournalContext;

typedef struct {
    const JournalContext *journal;
    Arena *scratch;
    bool is_flat;        /* a row of a table, whose fields stand in no `arg` or `sends` */
    bool maps_no_method; /* to read an entry as a release did that did not know its method */
} EntryContext;

/* The names that an entry and a send may have, each list ending with NULL. */
extern const char *const entry_fields[];
extern const char *const send_fields[];

extern const Send unknown_send;

/* Always gives an intent. If it returns false, the caller sets the intent's fault from `error`. */
MUST_USE bool entry_read(Node *entry, uint64_t line, const EntryContext *context, Intent *out,
                         Error *error);

/* Whether a settlement may be of a release that did not map the method. Such a release took no
 * --set for its argument, no amount in tokens, and no caller from its `from`. */
bool method_was_unmapped(const Method *method);
/* The fingerprint that the entry had then. It must have been made under `maps_no_method`. */
const Hash *entry_unmapped_fingerprint(Node *entry, const EntryContext *context);

/* `name` is a canister id or a symbol, or empty for the one that --ledger gives. */
MUST_USE bool journal_ledger(const JournalContext *context, Bytes name, Principal *out,
                             Error *error);
/* The method of this name on that ledger, or NULL. */
const Method *journal_method(const EntryContext *context, Bytes ledger, Bytes name);
/* Adds what --set gives to an entry of JSON, and turns its amounts in tokens into base units. */
MUST_USE bool entry_complete(Node *entry, const EntryContext *context, bool *needs_archive,
                             Error *error);

/* As entry_unmapped_fingerprint, for an entry of JSON that is not yet complete. NULL where that
 * cannot differ from today's. */
const Hash *json_unmapped_fingerprint(const Node *entry, EntryContext context);

/* Whether the document is a file of dfx, quill or Rosetta, and not an entry. */
bool is_signed_message(const Node *document);
/* Adds an entry to the array `entries` for each call in it. */
MUST_USE bool signed_message_read(const Node *document, Arena *arena, Node *entries, Error *error);
/* Whether a file that starts so has one of Rosetta's signed transactions, in hex, on each line. */
bool is_signed_transactions(Bytes head);
/* Gives each line to `sink` as a signed message. */
MUST_USE bool signed_transactions_read(Input *input, Arena *scratch, const NodeSink *sink,
                                       Error *error);

/* A journal as a table: an entry's fields, its argument's and one send's, flat in each row. */
MUST_USE bool journal_read_csv(Input *input, const JournalContext *context, Journal *journal,
                               Error *error);

/* JSON Lines, a JSON array or a table, by content. */
MUST_USE bool journal_read(Files *files, const char *path, const JournalContext *context,
                           Journal *journal, Error *error);
