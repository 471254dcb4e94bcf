/* A journal: the calls whose fate is in question. */
#pragma once

#include "audit/journal/intent.h"

/* Zeroed, it is empty. */
typedef struct {
    const char *path;
    LIST(Intent) intents;       /* in the order of their first entries */
    LIST(const char *) ignored; /* fields and columns that were not read, each named once */
    uint64_t title_lines;       /* and totals, in a table */
    bool is_windows_1252;
    Dict by_id;
    Dict ignored_by_name;
} Journal;

/* Takes over the intent. A further entry of a known call adds its sends to that intent. */
MUST_USE bool journal_add(Journal *journal, const Intent *intent, Error *error);
void journal_note_ignored(Journal *journal, Bytes name);
/* NULL if no intent has this id. */
Intent *journal_find(const Journal *journal, const char *id);
