/* Reading a journal from a file. */
#include "audit/journal/entry.h"
#include "audit/journal/ignored.h"
#include "audit/journal/json_form.h"
#include "audit/journal/words.h"
#include "decoders/csv/sheet.h"
#include "decoders/dump/syntax.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

typedef struct {
    Journal *journal;
    EntryContext context;
} JsonJournal;

static void note_unknown_fields(Journal *journal, const Node *map, const char *const *known) {
    if (map->kind != NODE_MAP)
        return;
    FOR_CHILDREN (field, map)
        if (!is_one_of(field->label.name, known))
            journal_note_ignored(journal, field->label.name);
}

/* As a table would have it in a cell. A variant is its tag. */
static Bytes word_in(const Node *field) {
    if (field->kind == NODE_BOOL)
        return field->nat.small ? BYTES("true") : BYTES("false");
    if (field->kind == NODE_MAP && field->count == 1)
        return field->first->label.name;
    return field->kind == NODE_TEXT || field->kind == NODE_NUMERAL ? field->bytes : BYTES("");
}

/* The same holds of an entry's ignored fields as of a row's. */
static void check_ignored_fields(JsonJournal *reader, const Node *entry, Intent *intent) {
    const IgnoredColumns ignored = {.ledgers = reader->context.journal->ledgers};
    FOR_CHILDREN (field, entry) {
        Bytes name = field->label.name;
        if (is_one_of(name, entry_fields))
            continue;
        intent->caveats.was_called_off |=
            ignored_calls_off(&reader->context.journal->settings->mapping, name, word_in(field));
        if (field->kind != NODE_TEXT)
            continue;
        if (!intent->said && column_may_be_outcome(name)) {
            reader->journal->ignored_status = arena_text(lasting(), name);
            intent->caveats.has_ignored_status = true;
        }
        if (ignored_names_another_ledger(&ignored, name, field->bytes, intent)) {
            OtherLedger other = {arena_text(lasting(), name), arena_text(lasting(), field->bytes)};
            intent->other_ledger = LASTING_COPY(other);
        }
    }
}

/* Any word of JSON that is not the ledger's is unknown, but some say that it is no timeout. */
static bool is_called_off(const Mapping *mapping, const Intent *intent) {
    return intent->said && outcome_of_answer(bytes_of_text(intent->said)) == OUTCOME_UNKNOWN &&
           word_calls_off(mapping, bytes_of_text(intent->said));
}

static bool add_entry(JsonJournal *reader, Node *entry, uint64_t line, Error *error) {
    Intent intent;
    Error faults[2];
    bool needs_archive = false;
    const Node *ledger = optional_value(node_field(entry, "ledger"));
    bool names_its_ledger = ledger && (ledger->kind != NODE_TEXT || ledger->bytes.size);
    note_unknown_fields(reader->journal, entry, entry_fields);
    for (const Node *send = node_item(node_field(entry, "sends"), 0); send; send = send->next)
        note_unknown_fields(reader->journal, send, send_fields);
    const Hash *unmapped_fingerprint = json_unmapped_fingerprint(entry, reader->context);
    bool is_complete = entry_complete(entry, &reader->context, &needs_archive, &faults[0]);
    if (!entry_read(entry, line, &reader->context, &intent, &faults[1]) || !is_complete) {
        intent.fault = lasting_printf("line %" PRIu64 ": %s", line, faults[is_complete].message);
        intent.fault_field = faults[is_complete].field;
    }
    intent.unmapped_fingerprint = unmapped_fingerprint;
    intent.needs_archive |= needs_archive;
    intent.names_its_ledger = names_its_ledger;
    intent.caveats.was_called_off =
        is_called_off(&reader->context.journal->settings->mapping, &intent);
    if (reader->journal->ignored.count)
        check_ignored_fields(reader, entry, &intent);
    return journal_add(reader->journal, &intent, error);
}

static bool take_entry(void *context, Node *entry, const Node *holder, uint64_t line,
                       Error *error) {
    (void)holder;
    JsonJournal *reader = context;
    Node calls = EMPTY_NODE(NODE_ARRAY);
    if (entry->kind == NODE_ARRAY) /* its items have been through here */
        return true;
    if (entry->kind != NODE_MAP)
        return FAIL_EXPECTED(error, "a JSON object for each call", entry);
    if (!is_signed_message(entry))
        return add_entry(reader, entry, line, error);
    if (!signed_message_read(entry, reader->context.scratch, &calls, error))
        return false;
    FOR_CHILDREN (call, &calls)
        if (!add_entry(reader, call, line, error))
            return false;
    return true;
}

static bool read_json(Input *input, const JournalContext *context, Journal *journal, Error *error) {
    Arena scratch = {0};
    JsonJournal reader = {journal, {context, .scratch = &scratch}};
    Builder builder;
    builder_init(&builder, &scratch, &(NodeSink){take_entry, .context = &reader}, error);
    return json_read_sequence(input, &builder);
}

static bool read_hex(Input *input, const JournalContext *context, Journal *journal, Error *error) {
    Arena scratch = {0};
    JsonJournal reader = {journal, {context, .scratch = &scratch}};
    return signed_transactions_read(input, &scratch, &(NodeSink){take_entry, .context = &reader},
                                    error);
}

static bool read_any(Input *input, const JournalContext *context, Journal *journal, Error *error) {
    Bytes head = input->window;
    if (!text_trim(head).size && head.size < TEXT_HEAD_BYTES)
        return true;
    if (!context->settings->mapping.pattern && is_signed_transactions(head))
        return read_hex(input, context, journal, error);
    if (context->settings->mapping.pattern || syntax_of(head) != SYNTAX_JSON)
        return journal_read_csv(input, context, journal, error);
    bool has_entries = false;
    Input lines = input_without_torn_line(input, &journal->torn);
    bool ok = input_fill(&lines, TEXT_HEAD_BYTES, error) &&
              json_has_entries(&lines, &context->settings->mapping, &has_entries, error) &&
              (has_entries ? read_json : journal_read_csv)(&lines, context, journal, error);
    input_close(&lines);
    if (!has_entries) /* a record's id and key may go by any names */
        journal->torn.id = journal->torn.key = NULL;
    journal_heed_torn_line(journal);
    return ok;
}

bool journal_read(Files *files, const char *path, const JournalContext *context, Journal *journal,
                  Error *error) {
    Input input;
    journal->path = path;
    if (!meanings_check(&context->settings->mapping, error))
        return false;
    bool ok = sheet_open(files, path, context->settings->mapping.pattern, &journal->is_windows_1252,
                         &input, error) &&
              read_any(&input, context, journal, error);
    input_close(&input);
    journal_find_shared_faults(journal);
    if (ok && !journal->intents.count && journal->unmatched.count)
        ok = FAIL(error, "it holds no call, since --pattern matches none of its %s",
                  unmatched_in_words(&journal->unmatched));
    ok = ok && (journal->intents.count || context->may_be_empty ||
                FAIL(error, "it holds no call, so nothing was checked; see whether the query or "
                            "export that made it went wrong"));
    return ok || FAIL_AT(error, "%s", path);
}
