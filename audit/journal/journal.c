#include "audit/journal/journal.h"

Intent *journal_find(const Journal *journal, const char *id) {
    size_t index = dict_get(&journal->by_id, bytes_of_text(id));
    return index == DICT_MISSING ? NULL : &journal->intents.items[index];
}

/* Either may be left out on further entries. */
static bool merge_name(const char **known, const char *again) {
    if (!*known)
        *known = again;
    return !again || strcmp(*known, again) == 0;
}

static bool merge(Intent *known, const Intent *again, Error *error) {
    bool same =
        merge_name(&known->key, again->key) && merge_name(&known->recovers, again->recovers);
    if (same && !known->fault && !again->fault) {
        Hash first = intent_fingerprint(known);
        Hash second = intent_fingerprint(again);
        same = hash_equal(&first, &second);
    }
    if (!same)
        return FAIL(error,
                    "the id \"%s\" is already that of a different call, on line %" PRIu64
                    "; give each call an id of its own",
                    known->id, known->line);
    if (!known->fault)
        known->fault = again->fault;
    known->lacks_decimals |= again->lacks_decimals;
    if (again->floor < known->floor)
        known->floor = again->floor;
    LIST_APPEND(known->sends, again->sends);
    release(again->sends.items);
    return true;
}

bool journal_add(Journal *journal, const Intent *intent, Error *error) {
    Intent *known = journal_find(journal, intent->id);
    if (known)
        return merge(known, intent, error);
    dict_put(&journal->by_id, bytes_of_text(intent->id), journal->intents.count);
    LIST_PUSH(journal->intents, *intent);
    return true;
}

void journal_note_ignored(Journal *journal, Bytes name) {
    if (dict_get(&journal->ignored_by_name, name) != DICT_MISSING)
        return;
    Bytes kept = arena_copy(lasting(), name);
    dict_put(&journal->ignored_by_name, kept, 0);
    LIST_PUSH(journal->ignored, (const char *)kept.data);
}
