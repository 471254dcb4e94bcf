/* What to tell a user whose table is not yet mapped. A guess is only ever printed. */
#include "audit/journal/row.h"
#include "decoders/value/text.h"

/* What other people's headers contain, for each field. The first row that fits a header has it. */
static const struct {
    Column field;
    const char *words[8];
} habits[] = {
    {COLUMN_SERVICE_FEE, {"service_fee", "service fee", "commission"}},
    {COLUMN_FEE, {"fee"}},
    {COLUMN_AMOUNT, {"amount", "amt", "value", "qty", "quantity", "e8s", "units"}},
    {COLUMN_BLOCK, {"block", "height", "tx_index"}},
    {COLUMN_ANSWERED_AT, {"updated", "answered", "finished", "completed", "modified"}},
    {COLUMN_SENT_AT, {"created", "sent", "submitted", "requested", "time", "date"}},
    {COLUMN_CALLER, {"caller", "sender", "payer", "source"}},
    {COLUMN_TO, {"dest", "recipient", "payee", "receiver", "beneficiary", "to_", "address"}},
    {COLUMN_KEY, {"idempot", "ref", "order", "invoice"}},
    {COLUMN_LEDGER, {"ledger", "canister", "asset", "token", "symbol", "currency", "coin"}},
    {COLUMN_OUTCOME, {"status", "state", "result"}},
    {COLUMN_ATTEMPTS, {"attempt", "tries"}},
    {COLUMN_MEMO, {"memo"}},
    {COLUMN_ID, {"id", "number", "seq"}},
};

/* Of args.to, that is to. */
static Bytes last_name(Bytes header) {
    size_t start = header.size;
    while (start && header.data[start - 1] != '.')
        start--;
    return bytes_after(header, start);
}

static Column field_by_habit(Bytes header, const bool *has) {
    Column nested = (Column)sheet_field_named(&journal_layout, last_name(header));
    if (nested < COLUMN_COUNT && !has[nested] && text_contains(header, '.'))
        return nested;
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        for (const char *const *word = habits[i].words; *word; word++)
            if (!has[habits[i].field] && text_has_word(header, *word))
                return habits[i].field;
    return COLUMN_COUNT;
}

/* The field's other form, if that is what the cell is in. */
static Column field_by_content(Column field, Bytes cell) {
    Arena scratch = {0};
    Bytes read = cell;
    Error cause;
    bool is_text = field == COLUMN_MEMO && !hex_decode(cell, &scratch, &read, &cause);
    bool is_amount = field >= COLUMN_AMOUNT && field <= COLUMN_SERVICE_FEE;
    bool has_fraction =
        is_amount &&
        cell_to_base_units(cell, &(NumberStyle){.point_is_decimal = true}, UINT8_MAX, &scratch,
                           &read, &cause) &&
        cell_to_integer(cell, &(NumberStyle){.point_is_decimal = true}, &scratch, &read, &cause) &&
        (text_contains(read, '.') || text_contains(read, ','));
    arena_free(&scratch);
    if (is_text)
        return COLUMN_MEMO_TEXT;
    return has_fraction ? field - COLUMN_AMOUNT + COLUMN_AMOUNT_TOKENS : field;
}

static Column field_by_column(const Sheet *sheet, const SheetHeader *header, size_t column,
                              Column field) {
    Column shown = field;
    FOR_EACH (row, sheet->rows)
        if (shown == field && row->header == header && column < row->source->count)
            shown = field_by_content(field, cell_clean(row->source->cells[column], HOLDS_DIGITS));
    return shown;
}

static void append_column(Buffer *command, Column field, Bytes header) {
    shell_append_option(
        command, "--column",
        lasting_printf("%s=%.*s", journal_fields[field].name, QUOTED(text_trim(header))));
}

/* `amount = record { e8s = 5 }` reads like a variant, whose tag is in the cell. */
static const char *mend_by_payload(const Sheet *sheet, const SheetRow *row, Column field) {
    if (!row->source->record || field == COLUMN_COUNT || row->header->column[field] == NO_COLUMN)
        return NULL;
    const CsvRow *names = row->header->names;
    Bytes tag = sheet_cell(sheet, row, field);
    const char *payload =
        lasting_printf("%.*s.%.*s", QUOTED(names->cells[row->header->column[field]]), QUOTED(tag));
    for (size_t i = 0; i < names->count; i++) {
        if (!bytes_are(names->cells[i], payload))
            continue;
        Buffer option = {0};
        append_column(&option, field, names->cells[i]);
        return lasting_printf("; if the value is within that, give %s",
                              arena_adopt(lasting(), &option));
    }
    return NULL;
}

const char *mend_for(const Sheet *sheet, const SheetRow *row, const char *field) {
    Column own =
        field ? (Column)sheet_field_named(&journal_layout, bytes_of_text(field)) : COLUMN_COUNT;
    const char *by_payload = mend_by_payload(sheet, row, own);
    if (by_payload)
        return by_payload;
    Column other = own < COLUMN_COUNT ? field_by_content(own, sheet_cell(sheet, row, own)) : own;
    Buffer option = {0};
    if (other == own)
        return "";
    append_column(&option, other, row->header->names->cells[row->header->column[own]]);
    return lasting_printf("; if the column is %s, give %s",
                          other == COLUMN_MEMO_TEXT ? "text" : "in tokens",
                          arena_adopt(lasting(), &option));
}

static void guess_columns(const Sheet *sheet, const SheetHeader *header, bool *has,
                          Buffer *command) {
    for (size_t column = 0; column < header->names->count; column++) {
        Bytes name = header->names->cells[column];
        Column own = (Column)sheet_field_named(&journal_layout, name);
        bool is_own = own < COLUMN_COUNT && header->column[own] == (ptrdiff_t)column;
        if (!is_own && sheet_reads_column(sheet, header, column))
            continue;
        Column field = is_own ? own : field_by_habit(name, has);
        if (field == COLUMN_COUNT)
            continue;
        Column meant = field_by_column(sheet, header, column, field);
        has[field] = true;
        if (!is_own || meant != own)
            append_column(command, meant, name);
    }
}

/* Whether the method of some row is known, and takes this. */
static bool is_taken(const Sheet *sheet, const SheetHeader *header, const JournalContext *context,
                     const char *parameter) {
    Arena scratch = {0};
    const EntryContext reading = {context, .scratch = &scratch};
    bool takes = !sheet_has(sheet, header, COLUMN_METHOD);
    for (size_t i = 0; !takes && i < sheet->rows.count; i++) {
        const SheetRow *row = &sheet->rows.items[i];
        arena_clear(&scratch);
        const Method *method = journal_method(&reading, sheet_value(sheet, row, COLUMN_LEDGER),
                                              sheet_value(sheet, row, COLUMN_METHOD));
        takes = row->header == header && method && method_takes(method, parameter);
    }
    arena_free(&scratch);
    return takes;
}

bool header_check(const Sheet *sheet, const SheetHeader *header, const JournalContext *context,
                  Error *error) {
    static const struct {
        Column field;
        const char *placeholder;
    } needed[] = {{COLUMN_ID, NULL},
                  {COLUMN_METHOD, "icrc1_transfer"},
                  {COLUMN_LEDGER, "CANISTER_ID"},
                  {COLUMN_CALLER, "PRINCIPAL"},
                  {COLUMN_TO, NULL},
                  {COLUMN_AMOUNT, NULL}};
    bool has[COLUMN_COUNT] = {0};
    for (Column column = 0; column < COLUMN_COUNT; column++)
        has[column_in_base_units(column)] |= sheet_has(sheet, header, column);
    bool needs_argument = !has[COLUMN_ARG_HEX] &&
                          !((has[COLUMN_TO] || has[COLUMN_SPENDER]) && has[COLUMN_AMOUNT]) &&
                          is_taken(sheet, header, context, "amount");
    has[COLUMN_LEDGER] |= context->settings->has_ledger;
    has[COLUMN_CALLER] |= has[COLUMN_FROM];
    has[COLUMN_TO] |=
        has[COLUMN_SPENDER] || !needs_argument ||
        !(is_taken(sheet, header, context, "to") || is_taken(sheet, header, context, "spender"));
    has[COLUMN_AMOUNT] |= !needs_argument;
    Buffer missing = {0};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (!has[needed[i].field])
            buffer_printf(&missing, "%s%s", missing.size ? ", " : "",
                          journal_fields[needed[i].field].name);
    if (!missing.size)
        return true;
    Buffer command = {0};
    buffer_printf(&command, "%s", context->command);
    guess_columns(sheet, header, has, &command);
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (!has[needed[i].field])
            buffer_printf(&command, " --%s %s=%s", needed[i].placeholder ? "set" : "column",
                          journal_fields[needed[i].field].name,
                          needed[i].placeholder ? needed[i].placeholder : "HEADER");
    return FAIL(error,
                "line %" PRIu64 ": the header has no column named %s. Its columns are %s. Check "
                "the guesses in this command, fill in its capitals, and run it: %s",
                header->names->line, buffer_text(&missing), sheet_column_names(header),
                buffer_text(&command));
}
