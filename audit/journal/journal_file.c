#include "audit/journal/journal_file.h"

#include "audit/journal/entry.h"
#include "decoders/fields.h"
#include "decoders/json_read.h"

typedef struct {
    Journal *journal;
    EntryContext context;
} JsonJournal;

static bool note_unknown_fields(Journal *journal, const Node *map, const char *const *known,
                                Error *error) {
    if (map->kind != NODE_MAP)
        return true;
    FOR_CHILDREN (field, map)
        if (!is_one_of(field->label.name, known) &&
            !journal_note_ignored(journal, field->label.name, error))
            return false;
    return true;
}

static bool take_entry(void *context, Node *entry, const Node *holder, uint64_t line,
                       Error *error) {
    JsonJournal *reader = context;
    if (entry->kind == NODE_ARRAY) /* its items have been through here */
        return true;
    if (entry->kind != NODE_MAP || holder)
        return FAIL_EXPECTED(error, "a JSON object for each intent", holder ? NULL : entry);
    if (!note_unknown_fields(reader->journal, entry, entry_fields, error))
        return false;
    for (const Node *send = node_item(node_field(entry, "sends"), 0); send; send = send->next)
        if (!note_unknown_fields(reader->journal, send, send_fields, error))
            return false;
    Intent intent;
    if (entry_read(entry, line, &reader->context, &intent, error))
        return journal_add(reader->journal, &intent, error);
    free(intent.sends.items);
    return false;
}

bool journal_read(const char *path, const Principal *default_ledger, Journal *journal,
                  Error *error) {
    Arena scratch = {0};
    JsonJournal reader = {journal, {default_ledger, &journal->arena, &scratch}};
    Builder builder;
    Input input;
    journal->path = arena_text(&journal->arena, bytes_of_text(path));
    builder_init(&builder, &scratch, &(NodeSink){take_entry, &reader}, error);
    bool ok = input_open_file(&input, path, error) && json_read_sequence(&input, &builder);
    input_close(&input);
    arena_free(&scratch);
    return ok || FAIL_AT(error, "%s", path);
}
