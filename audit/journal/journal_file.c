#include "audit/journal/journal_file.h"

#include "audit/journal/journal_csv.h"
#include "decoders/dump/syntax.h"
#include "decoders/io/unwrap.h"
#include "decoders/json/json_read.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

#include <inttypes.h>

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
    (void)holder;
    JsonJournal *reader = context;
    if (entry->kind == NODE_ARRAY) /* its items have been through here */
        return true;
    if (entry->kind != NODE_MAP)
        return FAIL_EXPECTED(error, "a JSON object for each intent", entry);
    if (!note_unknown_fields(reader->journal, entry, entry_fields, error))
        return false;
    for (const Node *send = node_item(node_field(entry, "sends"), 0); send; send = send->next)
        if (!note_unknown_fields(reader->journal, send, send_fields, error))
            return false;
    Intent intent;
    if (!entry_read(entry, line, &reader->context, &intent, error))
        return false;
    if (intent.fault)
        intent.fault =
            arena_printf(reader->context.arena, "line %" PRIu64 ": %s", line, intent.fault);
    return journal_add(reader->journal, &intent, error);
}

static bool read_json(Input *input, const JournalContext *context, Journal *journal, Error *error) {
    Arena scratch = {0};
    JsonJournal reader = {journal, {context->default_ledger, &journal->arena, &scratch}};
    Builder builder;
    builder_init(&builder, &scratch, &(NodeSink){take_entry, .context = &reader}, error);
    bool ok = json_read_sequence(input, &builder);
    arena_free(&scratch);
    return ok;
}

static bool read_any(Input *input, const JournalContext *context, Journal *journal, Error *error) {
    if (!input_fill(input, SYNTAX_HEAD_BYTES, error))
        return false;
    Bytes head = input->window;
    if (!text_trim(head).size && head.size < SYNTAX_HEAD_BYTES)
        return true;
    if (bytes_start_with(head, BYTES("PK\3\4")) ||
        bytes_start_with(head, BYTES("\xd0\xcf\x11\xe0")))
        return FAIL(
            error,
            "this is a spreadsheet's own file; save the sheet as CSV, with long numbers as text");
    return (syntax_of(head) == SYNTAX_JSON ? read_json : journal_read_csv)(input, context, journal,
                                                                           error);
}

bool journal_read(const char *path, const JournalContext *context, Journal *journal, Error *error) {
    Input input;
    journal->path = arena_text(&journal->arena, bytes_of_text(path));
    bool ok = input_open_text(&input, path, error) && read_any(&input, context, journal, error) &&
              (!journal->arena.failed || FAIL_MEMORY(error));
    input_close(&input);
    return ok || FAIL_AT(error, "%s", path);
}
