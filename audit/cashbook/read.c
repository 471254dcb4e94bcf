/* Reading a cash book: which of its lines are entries, and which titles, totals or balances. */
#include "audit/cashbook/reader.h"
#include "decoders/value/text.h"

static void note_date(const CashReader *reader, const SheetRow *row, const CashEntry *dated) {
    const Sheet *sheet = reader->sheet;
    uint64_t series = 0;
    for (size_t field = 0; field < NAMES_COUNT; field++)
        series = quick_mix(series, quick_hash(sheet_cell(sheet, row, field)));
    if (!skipped_ignores(&reader->book->skipped, row_token(sheet, row)))
        LIST_PUSH(reader->book->dated,
                  (DatedRow){dated->line, dated->day, series, dated->side, .place = dated->place});
}

/* It claims nothing of this period, so no fault in it counts. It may show a cut-off, though. */
static void read_outside(const CashReader *reader, const SheetRow *row, const CashEntry *dated) {
    CashBook *book = reader->book;
    Skipped unheeded = {.tokens_to_ignore = book->skipped.tokens_to_ignore};
    size_t count = book->booked.count;
    Error why;
    book->outside_period++;
    if (!layout_read_row(reader, row, dated, &unheeded, &why))
        book->booked.count = count;
    release(unheeded.unchecked.items);
    release((const void *)unheeded.other_tokens.items);
}

static bool read_entry(const CashReader *reader, const SheetRow *row, Error *error) {
    CashBook *book = reader->book;
    size_t count = book->booked.count;
    CashEntry dated;
    if (!sheet_check_width(row, error))
        return false;
    if (row_is_voided(reader->sheet, row)) {
        book->voided++;
        return true;
    }
    if (!start_entry(reader, row, sheet_value(reader->sheet, row, CASH_DATE), &dated, error))
        return false;
    if (HAS(dated.time))
        note_date(reader, row, &dated);
    else if (book->keeping.is_batched)
        return FAIL(error, "the row has no date, which --batch day needs; name that column with "
                           "--column date=HEADER");
    if (dated.side != IN_PERIOD) {
        read_outside(reader, row, &dated);
        return true;
    }
    if (layout_read_row(reader, row, &dated, &book->skipped, error))
        return true;
    book->booked.count = count;
    return false;
}

static bool has_date_or_block(const Sheet *sheet, const SheetRow *row) {
    Bytes block = sheet_cell(sheet, row, CASH_BLOCK);
    Bytes day = sheet_cell(sheet, row, CASH_DATE);
    Error is_none;
    return cell_is_number(block) || (day.size && read_cash_date(sheet, day, &(Date){0}, &is_none));
}

/* Two equal payments in a row, the second to Total Energies, add up by mere chance. */
static bool may_add_up_by_chance(const Sheet *sheet, const SheetRow *row, const TotalLine *total) {
    const ptrdiff_t *columns = row->header->column;
    if (total->rows > 1)
        return false;
    if (columns[CASH_DATE] != NO_COLUMN || columns[CASH_BLOCK] != NO_COLUMN)
        return has_date_or_block(sheet, row);
    for (const Bytes *cell = row->source->cells; cell < row->source->cells + row->source->count;
         cell++)
        if (cell_says_total(*cell) && !text_contains(text_trim(*cell), ' '))
            return false;
    return true;
}

/* One that does not add up is a row like any other, if it can be read as one. */
static void read_called_total(CashReader *reader, const SheetRow *row) {
    Skipped *skipped = &reader->book->skipped;
    TotalLine total;
    Error why;
    if (sheet_check_width(row, &why) && footing_check(&reader->footing, row, &total, &why) &&
        total.adds_up && !may_add_up_by_chance(reader->sheet, row, &total)) {
        skipped->totals++;
    } else if (read_entry(reader, row, &why)) {
        footing_add(&reader->footing, row);
        return;
    } else {
        skip_row(skipped, row->source->line,
                 lasting_printf("it is called a total, but does not add up; nor is it a row: %s",
                                why.message));
    }
    footing_pass_total(&reader->footing, row);
}

static bool read_row(CashReader *reader, const SheetRow *row, Error *error) {
    bool is_balance = false;
    if (row_is_decoration(reader->sheet, row) && !has_date_or_block(reader->sheet, row)) {
        reader->book->skipped.titles++;
        return true;
    }
    if (!read_balance_row(reader, row, &is_balance, error))
        return false;
    if (is_balance)
        return true;
    if (row_is_called_total(reader->sheet, row)) {
        read_called_total(reader, row);
        return true;
    }
    footing_add(&reader->footing, row);
    return read_entry(reader, row, error);
}

/* Adds to the message, if options would help. */
static bool fail_with_suggestion(const Sheet *sheet, const SheetHeader *header, Error *error) {
    const char *options = suggest_options(sheet, header);
    return options && FAIL(error, "%s. %s", lasting_printf("%s", error->message), options);
}

static bool read_rows(CashReader *reader, Error *error) {
    const Sheet *sheet = reader->sheet;
    CashBook *book = reader->book;
    FOR_EACH (header, sheet->headers) {
        if (!layout_check(sheet, *header, error) ||
            (header == sheet->headers.items && !sheet_check_ignored(sheet, reader->ledgers, error)))
            return fail_with_suggestion(sheet, *header, error);
        book->layout = book->layout ? book->layout : layout_in_words(sheet, *header);
    }
    sheet_note_skipped(sheet, &book->skipped);
    footing_start(&reader->footing, sheet, reader->ledgers);
    reader->footing.unsummed = 3ULL << CASH_BALANCE;
    if (book->keeping.is_rounded)
        reader->footing.rounding = rounding_of(reader->footing.decimals, book->keeping.decimals);
    if (!sheet->rows.count && sheet->table.unmatched.count)
        return FAIL(error, "--pattern matches none of its %s",
                    unmatched_in_words(&sheet->table.unmatched));
    layout_learn_signs(reader);
    FOR_EACH (row, sheet->rows) {
        if (!read_row(reader, row, error))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, error->field)) ||
                   (!sheet->mapping->columns.count &&
                    fail_with_suggestion(sheet, row->header, error));
    }
    FOR_EACH (entry, book->booked)
        book->terms |= entry->terms;
    return true;
}

static bool start_tokens(CashBook *book, const Ledgers *ledgers, Error *error) {
    FOR_EACH (ledger, *ledgers) {
        Rounding precision;
        if (!bookkeeping_rounding(&book->keeping, ledger, &precision, error))
            return false;
        LIST_PUSH(book->tokens, (CashToken){ledger, .precision = precision});
    }
    return true;
}

bool cash_book_read(CashBook *book, Files *files, const char *path, const Ledgers *ledgers,
                    const Mapping *mapping, Period period, Error *error) {
    static const SheetField fields[CASH_FIELDS] = {ACCOUNT_FIELDS,
                                                   {"block", HOLDS_COUNT},
                                                   {"tx_hash", HOLDS_DIGITS},
                                                   {"date", HOLDS_TIME},
                                                   {"counterparty", HOLDS_DIGITS},
                                                   {"from", HOLDS_DIGITS},
                                                   {"to", HOLDS_DIGITS},
                                                   {"memo_text", HOLDS_TEXT},
                                                   {"narrative", HOLDS_NAME},
                                                   {"direction", HOLDS_NAME},
                                                   {"in_ledger", HOLDS_WORD},
                                                   {"out_ledger", HOLDS_WORD},
                                                   {"fee_ledger", HOLDS_WORD},
                                                   {"in", HOLDS_AMOUNT},
                                                   {"in_tokens", HOLDS_AMOUNT},
                                                   {"out", HOLDS_AMOUNT},
                                                   {"out_tokens", HOLDS_AMOUNT},
                                                   {"fee", HOLDS_AMOUNT},
                                                   {"fee_tokens", HOLDS_AMOUNT},
                                                   {"net", HOLDS_AMOUNT},
                                                   {"net_tokens", HOLDS_AMOUNT},
                                                   {"amount", HOLDS_AMOUNT},
                                                   {"amount_tokens", HOLDS_AMOUNT},
                                                   {"balance", HOLDS_AMOUNT},
                                                   {"balance_tokens", HOLDS_AMOUNT}};
    static const char *const words[] = {"from", "to",  "narrative", "direction", "in", "out",
                                        "fee",  "net", "amount",    "balance",   NULL};
    static const SheetLayout layout = {fields, CASH_FIELDS, .least = 2, .common_words = words,
                                       .leave_out = leave_out_namesakes};
    Sheet sheet = {&layout, mapping, .may_be_log = true};
    sheet.rounded_to = book->keeping.is_rounded ? &book->keeping.decimals : NULL;
    CashReader reader = {book, &sheet, ledgers, .period = period};
    book->zone = mapping->zone;
    book->names = &mapping->names;
    book->skipped.path = path;
    bool ok = start_tokens(book, ledgers, error) && sheet_read_file(&sheet, files, path, error) &&
              read_rows(&reader, error);
    footing_free(&reader.footing);
    row_set_clear(&reader.parties_with_plus);
    sheet_free(&sheet);
    return ok || FAIL_AT(error, "%s", path);
}
