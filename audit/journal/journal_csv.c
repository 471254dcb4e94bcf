#include "audit/journal/row.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

typedef struct {
    EntryContext context;
    Journal *journal;
    Sheet sheet;
    size_t faults[COLUMN_COUNT + 1]; /* the rows that another form of this field would mend */
} CsvJournal;

static bool read_headers(CsvJournal *reader, Error *error) {
    const Sheet *sheet = &reader->sheet;
    FOR_EACH (header, sheet->headers) {
        const CsvRow *names = (*header)->names;
        if (!header_check(sheet, *header, reader->context.journal, error))
            return false;
        for (size_t i = 0; i < names->count; i++)
            if (!sheet_reads_column(sheet, *header, i))
                journal_note_ignored(reader->journal, text_trim(names->cells[i]).size
                                                          ? text_trim(names->cells[i])
                                                          : BYTES("(no name)"));
    }
    return true;
}

/* A total can have as many digits as a time, but only in a column of amounts. */
static bool is_of_a_call(Bytes cell, bool may_be_time) {
    static const char *const outcomes[] = {"Ok", "Duplicate", "timeout", "unknown", NULL};
    Account account;
    Date date;
    uint64_t time = 0;
    Error is_not;
    cell = cell_clean(cell, HOLDS_DIGITS);
    return account_parse(cell, &account, &is_not) || is_one_of(cell, outcomes) ||
           is_one_of(cell, refusals) ||
           (date_parse(cell, (DateStyle){.day_comes_first = true}, &date, &is_not) &&
            date.has_clock) ||
           (may_be_time && u64_parse(cell, &time, &is_not) && time_check_unit(time, &is_not));
}

static bool check_titles(const CsvTable *table, Error *error) {
    FOR_EACH (title, table->titles)
        for (size_t i = 0; i < title->count; i++)
            if (is_of_a_call(title->cells[i], true))
                return FAIL(error,
                            "line %" PRIu64
                            " stands above the header, but holds \"%.*s\", which may belong to a "
                            "call; move it below the header, or remove it",
                            title->line, QUOTED(title->cells[i]));
    return true;
}

static Bytes part_of_a_call(const Sheet *sheet, const SheetRow *row) {
    static const Column telling[] = {COLUMN_OUTCOME, COLUMN_CALLER,     COLUMN_TO,   COLUMN_ARG_HEX,
                                     COLUMN_KEY,     COLUMN_REQUEST_ID, COLUMN_BLOCK};
    for (size_t i = 0; i < row->source->count; i++)
        if (is_of_a_call(row->source->cells[i], false))
            return row->source->cells[i];
    for (Column column = COLUMN_CREATED_AT_TIME; column <= COLUMN_INGRESS_EXPIRY; column++)
        if (is_of_a_call(sheet_cell(sheet, row, column), true))
            return sheet_cell(sheet, row, column);
    for (size_t i = 0;
         i < COUNT_OF(telling) && !row_is_total(row->source) && !row_is_remark(row->source); i++)
        if (sheet_cell(sheet, row, telling[i]).size)
            return sheet_cell(sheet, row, telling[i]);
    return (Bytes){0};
}

static bool is_party(const Intent *intent, const Principal *principal) {
    Transaction asked = call_asked(&intent->call);
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (principal_equal(&asked.party[party].value.owner, principal))
            return true;
    return false;
}

/* The row's own ledger may stand in a column that is not read. */
static const char *other_ledger_in(const CsvJournal *reader, const SheetRow *row,
                                   const Intent *intent) {
    const Ledgers *ledgers = reader->context.journal->ledgers;
    for (size_t i = 0; i < min_size(row->source->count, row->header->names->count); i++) {
        Bytes cell = cell_clean(row->source->cells[i], HOLDS_WORD);
        Principal named;
        Error is_none;
        if (sheet_reads_column(&reader->sheet, row->header, i) || !cell.size)
            continue;
        const Ledger *known = ledgers_with_symbol(ledgers, cell);
        named = known ? known->canister : (Principal){0};
        if ((known || (principal_parse(cell, &named, &is_none) && principal_is_canister(&named))) &&
            !principal_equal(&named, &intent->ledger) && !is_party(intent, &named))
            return lasting_printf(
                "the ignored column \"%.*s\" holds %.*s, which may be its ledger; if so, give it "
                "as --column ledger, and if not, take it out",
                QUOTED(text_trim(row->header->names->cells[i])), QUOTED(cell));
    }
    return NULL;
}

static bool read_row(CsvJournal *reader, const SheetRow *source, Error *error) {
    const Sheet *sheet = &reader->sheet;
    Bytes id = sheet_value(sheet, source, COLUMN_ID);
    if (!id.size || cell_says_total(id) || row_is_remark(source->source)) {
        Bytes part = part_of_a_call(sheet, source);
        reader->journal->title_lines += !part.size;
        if (!part.size)
            return true;
        if (!id.size)
            return FAIL(error,
                        "the row has no id, but holds \"%.*s\", which may belong to a call; give "
                        "it that call's id, or remove it",
                        QUOTED(part));
    }
    Row row = {0};
    Error faults[2];
    Intent intent;
    bool is_sound = row_read(sheet, source, &reader->context, &row, &faults[0]);
    Node entry = row_to_entry(&row, reader->context.scratch);
    if (!entry_read(&entry, source->source->line, &reader->context, &intent, &faults[1]) ||
        !is_sound) {
        const Error *fault = &faults[is_sound];
        const char *mend = mend_for(sheet, source, fault->field);
        intent.fault = lasting_printf("%s: %s%s", sheet_place(sheet, source, fault->field),
                                      fault->message, mend);
        intent.fault_field = fault->field;
        reader->faults[*mend ? sheet_field_named(&journal_layout, bytes_of_text(fault->field))
                             : COLUMN_COUNT]++;
    }
    intent.needs_archive |= row.needs_archive;
    intent.attempts = row.attempts;
    intent.caveat = sheet_cell(sheet, source, COLUMN_LEDGER).size
                        ? NULL
                        : other_ledger_in(reader, source, &intent);
    return journal_add(reader->journal, &intent, error);
}

/* A table often keeps only the last answer. */
static void assume_earlier_send(Intent *intent) {
    Send earlier = unknown_send;
    earlier.sent_at = intent->sends.count ? intent->sends.items[0].sent_at : earlier.sent_at;
    earlier.answered_at =
        intent->sends.count ? intent->sends.items[0].answered_at : earlier.answered_at;
    if (intent->attempts != intent->sends.count)
        LIST_PUSH(intent->sends, earlier);
}

/* Among amounts such as 16.17, a 5 is five tokens too, although it can be read as it is. */
static const char *misread_column(const CsvJournal *reader) {
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (reader->faults[column] > 1 && 2 * reader->faults[column] > reader->sheet.rows.count)
            return lasting_printf(
                "most rows have their %s in another form, so this one may too; mend that first",
                journal_fields[column].name);
    return NULL;
}

bool journal_read_csv(Input *input, const JournalContext *context, Journal *journal, Error *error) {
    Arena scratch = {0};
    CsvJournal reader = {{context, &scratch, .is_flat = true},
                         journal,
                         .sheet = {&journal_layout, .mapping = &context->settings->mapping}};
    Sheet *sheet = &reader.sheet;
    if (!sheet_read(sheet, input, error) || !read_headers(&reader, error) ||
        !check_titles(&sheet->table, error))
        return false;
    journal->title_lines = sheet->table.titles.count;
    FOR_EACH (row, sheet->rows) {
        arena_clear(&scratch);
        if (!read_row(&reader, row, error))
            return FAIL_AT(error, "line %" PRIu64, row->source->line);
    }
    const char *caveat = misread_column(&reader);
    FOR_EACH (intent, journal->intents) {
        assume_earlier_send(intent);
        intent->caveat = intent->caveat ? intent->caveat : caveat;
    }
    sheet_free(sheet);
    return true;
}
