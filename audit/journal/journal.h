/* A journal: the calls whose fate is in question. */
#pragma once

#include "audit/journal/intent.h"
#include "audit/journal/torn.h"
#include "decoders/csv/csv.h"

/* A fault that several entries have in one field. */
typedef struct {
    const Intent *first;
    size_t count;
} SharedFault;

/* The headers that an option would have to name, to read a table in another way. Each is NULL where
 * there is no such column, and all are for a journal that is no table. */
typedef struct {
    const char *id;
    const char *key;
    const char *amount;
    const char *memo;
    bool amounts_are_tokens;
} JournalColumns;

/* Zeroed, it is empty. */
typedef struct {
    const char *path;
    LIST(Intent) intents;       /* in the order of their first entries */
    LIST(const char *) ignored; /* fields and columns that were not read, each named once */
    uint64_t title_lines;       /* and totals, in a table */
    UnmatchedLines unmatched;
    TornLine torn;
    LIST(SharedFault) shared_faults;
    JournalColumns columns;
    const char *ignored_status; /* the name behind each caveat of these two kinds */
    const char *misread_field;
    bool is_windows_1252;
    RowSet ids; /* as Bytes, in the same order */
    Dict ignored_by_name;
} Journal;

/* Takes over the intent. A further entry of a known call adds its sends to that intent. A batch
 * becomes an intent for each element. */
MUST_USE bool journal_add(Journal *journal, const Intent *intent, Error *error);
/* The id or key of an element, from that of its batch. */
const char *element_name(const char *of_batch, size_t index);
/* After the last entry. */
void journal_find_shared_faults(Journal *journal);
/* After the last entry too: marks each intent whose payment the torn line may have been about. */
void journal_heed_torn_line(Journal *journal);
bool journal_shares_fault(const Journal *journal, const Intent *intent);
/* For an archive that has none to compare them with. An answer still says that it was paid. */
void journal_forget_block_numbers(Journal *journal, const Principal *ledger);
void journal_note_ignored(Journal *journal, Bytes name);
/* NULL if no intent has this id. */
Intent *journal_find(const Journal *journal, const char *id);
