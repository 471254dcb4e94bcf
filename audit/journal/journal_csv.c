#include "audit/journal/row.h"
#include "decoders/value/text.h"

enum {
    LEAST_KNOWN_COLUMNS = 3
};

typedef struct {
    const JournalContext *context;
    Journal *journal;
    CsvTable table;
    size_t position[COLUMN_COUNT]; /* in the file, or SIZE_MAX */
    TableStyle style;
    LIST(uint64_t) attempts; /* for each intent, the most that any of its rows claims */
    Arena scratch;
} CsvJournal;

static bool read_header(CsvJournal *reader, Error *error) {
    const CsvRow *header = &reader->table.rows.items[0];
    for (Column column = 0; column < COLUMN_COUNT; column++)
        reader->position[column] = SIZE_MAX;
    for (size_t i = 0; i < header->count; i++) {
        size_t column = csv_column_index(header->cells[i], column_names);
        Bytes name = text_trim(header->cells[i]);
        if (column < COLUMN_COUNT && reader->position[column] != SIZE_MAX)
            return FAIL(error, "line %" PRIu64 ": two columns are named %s; keep one", header->line,
                        column_names[column]);
        if (column < COLUMN_COUNT)
            reader->position[column] = i;
        else
            journal_note_ignored(reader->journal, name.size ? name : BYTES("(no name)"));
    }
    for (Column column = COLUMN_ID; column <= COLUMN_METHOD; column++)
        if (reader->position[column] == SIZE_MAX)
            return FAIL(error, "line %" PRIu64 ": the header has no column named %s", header->line,
                        column_names[column]);
    return true;
}

static Row pick_cells(const CsvJournal *reader, const CsvRow *source) {
    Row row = {0};
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (reader->position[column] < source->count)
            row.cell[column] = cell_clean(source->cells[reader->position[column]], column);
    return row;
}

static void learn_style(CsvJournal *reader) {
    TableStyle *style = &reader->style;
    FOR_EACH (source, reader->table.rows) {
        Row row = pick_cells(reader, source);
        for (Column column = 0; column < COLUMN_COUNT; column++)
            if (column_holds_number(column) || column == COLUMN_AMOUNT_TOKENS)
                number_style_learn(&style->shown, row.cell[column]);
    }
    style->presumed = style->shown;
    /* A locale that separates cells with commas has a decimal point. */
    if (reader->table.separator == ',' && !style->shown.comma_is_decimal)
        style->presumed.point_is_decimal = true;
}

/* Names the cell as a spreadsheet does. */
static const char *place_fault(const CsvJournal *reader, uint64_t line, const Error *fault) {
    size_t column =
        fault->field ? csv_column_index(bytes_of_text(fault->field), column_names) : COLUMN_COUNT;
    if (column == COLUMN_COUNT || reader->position[column] == SIZE_MAX)
        return lasting_printf("line %" PRIu64 ": %s", line, fault->message);
    char letters[16] = "";
    char *first = letters + sizeof letters - 1;
    for (size_t rest = reader->position[column] + 1; rest; rest = (rest - 1) / 26)
        *--first = (char)('A' + (rest - 1) % 26);
    return lasting_printf("line %" PRIu64 ", column %s: %s", line, first, fault->message);
}

static bool check_row(CsvJournal *reader, const CsvRow *source, Row *row, uint64_t *attempts,
                      Error *error) {
    size_t columns = reader->table.rows.items[0].count;
    if (source->count > columns)
        return FAIL(error,
                    "the row has %zu cells, but the header names %zu; put a cell that holds the "
                    "separator in quotes",
                    source->count, columns);
    return row_normalise(row, &reader->style, reader->context, &reader->scratch, error) &&
           (!row->cell[COLUMN_ATTEMPTS].size ||
            u64_parse(row->cell[COLUMN_ATTEMPTS], attempts, error) || FAIL_IN(error, "attempts"));
}

/* A line of totals or units: it names no intent, and holds nothing that only a call has. */
static bool is_decoration(const Row *row) {
    static const char *const totals[] = {"total", "totals", "grand_total", "subtotal", "sum", NULL};
    for (Column column = COLUMN_METHOD; column <= COLUMN_SPENDER; column++)
        if (column != COLUMN_FLOOR && row->cell[column].size)
            return false;
    return !row->cell[COLUMN_ID].size || totals[csv_column_index(row->cell[COLUMN_ID], totals)];
}

static bool read_row(CsvJournal *reader, const CsvRow *source, Error *error) {
    Journal *journal = reader->journal;
    Row row = pick_cells(reader, source);
    /* Joined exports repeat the header. */
    if (csv_column_index(row.cell[COLUMN_ID], column_names) == COLUMN_ID &&
        csv_column_index(row.cell[COLUMN_METHOD], column_names) == COLUMN_METHOD)
        return true;
    if (is_decoration(&row)) {
        journal->title_lines++;
        return true;
    }
    uint64_t attempts = 0;
    Error row_fault;
    Error entry_fault;
    bool is_sound = check_row(reader, source, &row, &attempts, &row_fault);
    EntryContext context = {reader->context->default_ledger, &reader->scratch, .is_flat = true};
    Node entry = row_to_entry(&row, &reader->scratch);
    Intent intent;
    if (!entry_read(&entry, source->line, &context, &intent, &entry_fault) || !is_sound)
        intent.fault = place_fault(reader, source->line, is_sound ? &entry_fault : &row_fault);
    intent.lacks_decimals = row.lacks_decimals;
    if (!journal_add(journal, &intent, error))
        return false;
    size_t index = (size_t)(journal_find(journal, intent.id) - journal->intents.items);
    if (index == reader->attempts.count)
        LIST_PUSH(reader->attempts, attempts);
    if (attempts > reader->attempts.items[index])
        reader->attempts.items[index] = attempts;
    return true;
}

/* A table often keeps only the last answer. */
static void assume_earlier_sends(CsvJournal *reader) {
    for (size_t i = 0; i < reader->attempts.count; i++) {
        Intent *intent = &reader->journal->intents.items[i];
        if (reader->attempts.items[i] != intent->sends.count)
            LIST_PUSH(intent->sends, unknown_send);
    }
}

bool journal_read_csv(Input *input, const JournalContext *context, Journal *journal, Error *error) {
    CsvJournal reader = {.context = context, .journal = journal};
    CsvTable *table = &reader.table;
    if (!csv_read_table(input, column_names, LEAST_KNOWN_COLUMNS, table, error) ||
        !read_header(&reader, error))
        return false;
    journal->title_lines = table->title_lines;
    learn_style(&reader);
    for (size_t i = 1; i < table->rows.count; i++) {
        arena_clear(&reader.scratch);
        if (!read_row(&reader, &table->rows.items[i], error))
            return FAIL_AT(error, "line %" PRIu64, table->rows.items[i].line);
    }
    assume_earlier_sends(&reader);
    csv_table_free(table);
    return true;
}
