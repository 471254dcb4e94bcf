#include "audit/journal/journal.h"

#include <inttypes.h>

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
        Hash first;
        Hash second;
        if (!intent_fingerprint(known, &first, error) || !intent_fingerprint(again, &second, error))
            return false;
        same = hash_equal(&first, &second);
    }
    if (!same)
        return FAIL(error,
                    "the id \"%s\" is already that of a different call, on line %" PRIu64
                    "; give each call an id of its own",
                    known->id, known->line);
    if (!known->fault)
        known->fault = again->fault;
    if (again->floor < known->floor)
        known->floor = again->floor;
    FOR_EACH (send, again->sends)
        if (!LIST_PUSH(known->sends, *send))
            return FAIL_MEMORY(error);
    return true;
}

bool journal_add(Journal *journal, Intent *intent, Error *error) {
    Intent *known = journal_find(journal, intent->id);
    if (!known && LIST_PUSH(journal->intents, *intent))
        return dict_put(&journal->by_id, bytes_of_text(intent->id), journal->intents.count - 1) ||
               FAIL_MEMORY(error);
    bool ok = known ? merge(known, intent, error) : FAIL_MEMORY(error);
    free(intent->sends.items);
    return ok;
}

bool journal_note_ignored(Journal *journal, Bytes name, Error *error) {
    if (dict_get(&journal->ignored_by_name, name) != DICT_MISSING)
        return true;
    Bytes kept = arena_copy(&journal->arena, name);
    const char *text = (const char *)kept.data;
    return (dict_put(&journal->ignored_by_name, kept, 0) && LIST_PUSH(journal->ignored, text)) ||
           FAIL_MEMORY(error);
}

void journal_free(Journal *journal) {
    FOR_EACH (intent, journal->intents)
        free(intent->sends.items);
    free(journal->intents.items);
    free((void *)journal->ignored.items);
    dict_free(&journal->by_id);
    dict_free(&journal->ignored_by_name);
    arena_free(&journal->arena);
    *journal = (Journal){0};
}
