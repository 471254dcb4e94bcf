#include "audit/journal/ignored.h"
#include "audit/journal/row_outcome.h"
#include "audit/journal/unmatched.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

typedef struct {
    EntryContext context;
    Journal *journal;
    Sheet sheet;
    Outcomes outcomes;
    IgnoredColumns ignored;
    size_t faults[COLUMN_COUNT + 1]; /* the rows that another form of this field would mend */
} CsvJournal;

static const char *header_of(const SheetHeader *header, Column column, const char *otherwise) {
    ptrdiff_t at = header->column[column];
    return at == NO_COLUMN ? otherwise : arena_text(lasting(), text_trim(header->names->cells[at]));
}

static JournalColumns columns_of(const SheetHeader *header) {
    return (JournalColumns){
        .id = header_of(header, COLUMN_ID, NULL),
        .key = header_of(header, COLUMN_KEY, NULL),
        .amount = header_of(header, COLUMN_AMOUNT, header_of(header, COLUMN_AMOUNT_TOKENS, NULL)),
        .memo = header_of(
            header, COLUMN_MEMO,
            header_of(header, COLUMN_MEMO_TEXT, header_of(header, COLUMN_MEMO_NUMBER, NULL))),
        .amounts_are_tokens = header->column[COLUMN_AMOUNT] == NO_COLUMN};
}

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
    if (sheet->headers.count)
        reader->journal->columns = columns_of(sheet->headers.items[0]);
    return true;
}

/* A total can have as many digits as a time, but only in a column of amounts. */
static bool is_of_a_call(Bytes cell, bool may_be_time) {
    static const char *const outcomes[] = {"timeout", "unknown", NULL};
    Account account;
    Date date;
    uint64_t time = 0;
    Error is_not;
    cell = cell_clean(cell, HOLDS_DIGITS);
    return account_parse(cell, &account, &is_not) || is_one_of(cell, outcomes) ||
           outcome_of_answer(cell) != OUTCOME_UNKNOWN ||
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

/* Empty unless the column is ignored. */
static Bytes ignored_cell(const Sheet *sheet, const SheetRow *row, size_t column) {
    return column >= row->source->count || sheet_reads_column(sheet, row->header, column)
               ? (Bytes){0}
               : cell_clean(row->source->cells[column], HOLDS_WORD);
}

/* Candid without its interface shows a name only as a hash, which may be that of any status. */
static bool is_only_a_hash(const SheetRow *row, Bytes name) {
    enum {
        LONGEST_POSITION = 3 /* in a tuple */
    };
    size_t digits = 0;
    while (digits < name.size && is_digit(name.data[name.size - 1 - digits]))
        digits++;
    return row->source->record && digits > LONGEST_POSITION &&
           (digits == name.size || name.data[name.size - 1 - digits] == '.');
}

static void learn_ignored_cells(CsvJournal *reader) {
    const Sheet *sheet = &reader->sheet;
    Journal *journal = reader->journal;
    FOR_EACH (row, sheet->rows) {
        bool has_outcome =
            reader->outcomes.has_words && sheet_has(sheet, row->header, COLUMN_OUTCOME);
        for (size_t i = 0; journal->ignored.count && i < row->header->names->count; i++) {
            Bytes name = text_trim(row->header->names->cells[i]);
            Bytes cell = ignored_cell(sheet, row, i);
            if (!cell.size)
                continue;
            ignored_learn(&reader->ignored, name, cell);
            if (!has_outcome && !journal->ignored_status &&
                (column_may_be_outcome(name) || is_only_a_hash(row, name)))
                journal->ignored_status = arena_text(lasting(), name);
        }
    }
}

static const OtherLedger *other_ledger_in(const CsvJournal *reader, const SheetRow *row,
                                          const Intent *intent) {
    for (size_t i = 0; reader->journal->ignored.count && i < row->header->names->count; i++) {
        Bytes name = text_trim(row->header->names->cells[i]);
        Bytes cell = ignored_cell(&reader->sheet, row, i);
        if (cell.size && ignored_names_another_ledger(&reader->ignored, name, cell, intent)) {
            OtherLedger other = {arena_text(lasting(), name), arena_text(lasting(), cell)};
            return LASTING_COPY(other);
        }
    }
    return NULL;
}

/* The outcome may be read from a column of errors, while another has the row's status. */
static void heed_ignored_cells(const CsvJournal *reader, const SheetRow *row, Intent *intent) {
    const Mapping *mapping = reader->sheet.mapping;
    for (size_t i = 0; reader->journal->ignored.count && i < row->header->names->count; i++) {
        Bytes name = row->header->names->cells[i];
        Bytes cell = ignored_cell(&reader->sheet, row, i);
        if (!cell.size)
            continue;
        intent->caveats.was_called_off |= ignored_calls_off(mapping, name, cell);
        intent->caveats.says_failure |=
            call_undone_by(&intent->call) &&
            (names_failed_delivery(cell) ||
             (!reader->outcomes.has_words && column_may_be_outcome(name) &&
              word_says_failure(mapping, cell)));
    }
}

static bool read_row(CsvJournal *reader, const SheetRow *source, Error *error) {
    const Sheet *sheet = &reader->sheet;
    Bytes id = sheet_value(sheet, source, COLUMN_ID);
    if (source->source->record && !id.size)
        return FAIL(error, "the row has no id; give it one, or remove it");
    if (!source->source->record &&
        (!id.size || cell_says_total(id) || row_is_remark(source->source))) {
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
    if (method_was_unmapped(intent.call.method))
        intent.unmapped_fingerprint = row_unmapped_fingerprint(sheet, source, reader->context);
    intent.needs_archive |= row.needs_archive;
    intent.attempts = row.attempts;
    intent.gross_amount = row.gross_amount;
    heed_ignored_cells(reader, source, &intent);
    intent.names_its_ledger = sheet_cell(sheet, source, COLUMN_LEDGER).size;
    intent.other_ledger = other_ledger_in(reader, source, &intent);
    outcomes_apply(&reader->outcomes, sheet, source, &intent);
    return journal_add(reader->journal, &intent, error);
}

/* Among amounts such as 16.17, a 5 is five tokens too, although it can be read as it is. */
static const char *misread_field(const CsvJournal *reader) {
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (reader->faults[column] > 1 && 2 * reader->faults[column] > reader->sheet.rows.count)
            return journal_fields[column].name;
    return NULL;
}

bool journal_read_csv(Input *input, const JournalContext *context, Journal *journal, Error *error) {
    Arena scratch = {0};
    CsvJournal reader = {
        {context, &scratch, .is_flat = true},
        journal,
        .sheet = {&journal_layout, &context->settings->mapping, .may_be_log = true},
        .ignored.ledgers = context->ledgers};
    Sheet *sheet = &reader.sheet;
    if (!sheet_read(sheet, input, error) || !read_headers(&reader, error) ||
        !check_titles(&sheet->table, error))
        return false;
    journal->title_lines = sheet->table.titles.count;
    journal->unmatched = sheet->table.unmatched;
    reader.outcomes = outcomes_of(sheet);
    learn_ignored_cells(&reader);
    FOR_EACH (row, sheet->rows) {
        arena_clear(&scratch);
        if (!read_row(&reader, row, error))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, NULL));
    }
    journal->misread_field = misread_field(&reader);
    FOR_EACH (intent, journal->intents) {
        outcomes_finish(&reader.outcomes, intent);
        intent->caveats.has_ignored_status = journal->ignored_status;
        intent->caveats.has_misread_column = journal->misread_field;
    }
    heed_unmatched_lines(&sheet->table.unmatched_texts, sheet->mapping, journal);
    sheet_free(sheet);
    return true;
}
