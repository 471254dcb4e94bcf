/* Reading both sides into lines of one kind. */
#include "audit/books/cash_book.h"

#include "audit/books/misdated.h"
#include "audit/tables/footing.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

enum {
    CASH_BLOCK = NAMES_COUNT,
    CASH_DATE,
    CASH_COUNTERPARTY,
    CASH_MEMO,
    CASH_IN,
    CASH_OUT,
    CASH_FEE,
    CASH_NET,
    CASH_FIELDS
};

typedef struct {
    CashBook *book;
    const Sheet *sheet;
    const Ledgers *ledgers;
    Period period;
    Footing footing;
    DatedRows dated;
    bool has_positive[CASH_FIELDS]; /* so a minus in that column is no mere way of writing */
} CashReader;

static void learn_signs(CashReader *reader) {
    FOR_EACH (row, reader->sheet->rows) {
        for (size_t field = CASH_OUT; field <= CASH_FEE; field++) {
            bool is_negative = false;
            Bytes cell = cell_magnitude(sheet_cell(reader->sheet, row, field), &is_negative);
            for (size_t i = 0; !reader->has_positive[field] && !is_negative && i < cell.size; i++)
                reader->has_positive[field] = cell.data[i] >= '1' && cell.data[i] <= '9' &&
                                              !row_is_called_total(reader->sheet, row);
        }
    }
}

/* A blank cell says that nothing moved, or that no fee was paid. */
static bool read_amounts(const CashReader *reader, const SheetRow *row, CashLine *line,
                         Error *error) {
    const Sheet *sheet = reader->sheet;
    NatField given[CASH_FIELDS] = {0};
    bool is_negative[CASH_FIELDS] = {0};
    for (size_t field = CASH_IN; field <= CASH_NET; field++)
        if (!row_amount(sheet, row, field, line->ledger, &given[field], &is_negative[field], error))
            return false;
    bool has_amount = HAS(given[CASH_IN]) || HAS(given[CASH_OUT]);
    bool is_reversal = is_negative[CASH_OUT] && reader->has_positive[CASH_OUT];
    line->terms |= (has_amount || !HAS(given[CASH_NET]) ? TERM_AMOUNT : 0U) |
                   (sheet_has(sheet, row->header, CASH_FEE) ? TERM_FEE : 0U) |
                   (HAS(given[CASH_NET]) ? TERM_NET : 0U);
    line->amount = signed_difference((SignedNat){given[CASH_IN].value, is_negative[CASH_IN]},
                                     (SignedNat){given[CASH_OUT].value, is_reversal}, lasting());
    line->fee = given[CASH_FEE].value;
    line->net = (SignedNat){given[CASH_NET].value, is_negative[CASH_NET]};
    if (is_negative[CASH_FEE] && reader->has_positive[CASH_FEE])
        return FAIL(error, "this fee is negative and others are not; a ledger refunds no fee") ||
               FAIL_IN(error, "fee_tokens");
    if (!nat_equal(given[CASH_IN].value, nat_of(0)) && !nat_equal(given[CASH_OUT].value, nat_of(0)))
        return FAIL(error, "the row has money both in and out; give each side a row of its own");
    return has_amount || HAS(given[CASH_FEE]) || HAS(given[CASH_NET]) ||
           FAIL(error, "the row has neither an amount nor a fee; add one, or take the row out");
}

/* A spreadsheet may save a date as its own number of days, or as 20261031. */
static bool read_date(const Sheet *sheet, Bytes cell, Date *out, Error *error) {
    enum {
        DAYS_TO_1970 = 25569,
        EARLIEST = 40000,
        LATEST = 80000
    };
    uint64_t number = 0;
    if (u64_parse(bytes_of(cell.data, cell.size > 5 && text_contains(BYTES(".,"), cell.data[5])
                                          ? 5
                                          : cell.size),
                  &number, error) &&
        number > EARLIEST && number < LATEST) {
        *out = (Date){.time = (number - DAYS_TO_1970) * DAY};
        return date_place(out, &sheet->mapping->zone, error);
    }
    if (cell.size == 8 && u64_parse(cell, &number, error))
        cell = bytes_of_text(
            lasting_printf("%.4s-%.2s-%.2s", cell.data, cell.data + 4, cell.data + 6));
    return sheet_date(sheet, cell, out, error) || FAIL_IN(error, "date");
}

static bool read_parties(CashReader *reader, const SheetRow *row, CashLine *line, Error *error) {
    const Sheet *sheet = reader->sheet;
    const Rules *rules = &line->ledger->rules;
    Bytes counterparty = sheet_value(sheet, row, CASH_COUNTERPARTY);
    if (!row_account(sheet, row, &line->account, error))
        return false;
    if (counterparty.size &&
        !register_account(&sheet->mapping->names, counterparty, &line->counterparty.value, error))
        return FAIL(error,
                    "expected an account, found \"%.*s\"; if the column holds names, list them "
                    "in a --register, or give it another header",
                    QUOTED(counterparty)) ||
               FAIL_IN(error, "counterparty");
    line->counterparty.state = counterparty.size ? FIELD_PRESENT : FIELD_ABSENT;
    line->terms |=
        (HAS(line->account) ? TERM_ACCOUNT : 0U) | (counterparty.size ? TERM_COUNTERPARTY : 0U);
    if (line->account.value.subaccount_given)
        LIST_PUSH(reader->book->subaccounts, line->account.value);
    line->account.value = rules_account(rules, &line->account.value);
    line->counterparty.value = rules_account(rules, &line->counterparty.value);
    return true;
}

/* A day is not always 24 hours long, so days are compared as days. */
static Side side_of(const CashReader *reader, Date date) {
    const Zone *zone = &reader->book->zone;
    uint64_t since = reader->period.since.value;
    if (date.time >= reader->period.before.value)
        return AFTER_PERIOD;
    bool is_before =
        date.has_clock ? date.time < since : date_day(date.time, zone) < date_day(since, zone);
    return is_before ? BEFORE_PERIOD : IN_PERIOD;
}

static void note_date(CashReader *reader, const SheetRow *row, Date date) {
    const Sheet *sheet = reader->sheet;
    uint64_t series = 0;
    for (size_t field = 0; field < NAMES_COUNT; field++)
        series = quick_mix(series, quick_hash(sheet_cell(sheet, row, field)));
    if (!skipped_ignores(&reader->book->skipped, row_token(sheet, row)))
        LIST_PUSH(reader->dated,
                  (DatedRow){row->source->line, date_day(date.time, &reader->book->zone), series,
                             side_of(reader, date)});
}

static bool read_entry(CashReader *reader, const SheetRow *row, Error *error) {
    const Sheet *sheet = reader->sheet;
    CashBook *book = reader->book;
    CashLine line = {.line = row->source->line,
                     .block = NO_BLOCK,
                     .memo = arena_copy(lasting(), sheet_value(sheet, row, CASH_MEMO))};
    Bytes block = sheet_value(sheet, row, CASH_BLOCK);
    Bytes day = sheet_value(sheet, row, CASH_DATE);
    Date date = {0};
    if ((day.size && !read_date(sheet, day, &date, error)) || !sheet_check_width(row, error))
        return false;
    if (day.size)
        note_date(reader, row, date);
    if (day.size && side_of(reader, date) != IN_PERIOD) {
        book->outside_period++;
        return true;
    }
    if (!row_ledger(sheet, row, reader->ledgers, &book->skipped, &line.ledger, error))
        return false;
    if (!line.ledger)
        return true;
    if (block.size && !(cell_to_integer(block, NULL, lasting(), &block, error) &&
                        read_block_id(&BYTES_NODE(NODE_TEXT, block), &line.block, error)))
        return FAIL_IN(error, "block");
    line.terms = (block.size ? TERM_BLOCK : 0U) | (day.size ? TERM_DATE : 0U) |
                 (line.memo.size ? TERM_MEMO : 0U);
    line.time = day.size ? time_field(date.time) : line.time;
    line.day = date_day(date.time, &book->zone);
    if (!read_parties(reader, row, &line, error) || !read_amounts(reader, row, &line, error))
        return false;
    book->without_fees += !(line.terms & (TERM_FEE | TERM_NET));
    LIST_PUSH(book->rows, line);
    return true;
}

static bool has_date_or_block(const Sheet *sheet, const SheetRow *row) {
    Bytes block = sheet_cell(sheet, row, CASH_BLOCK);
    Bytes day = sheet_cell(sheet, row, CASH_DATE);
    Error is_none;
    return cell_is_number(block) || (day.size && read_date(sheet, day, &(Date){0}, &is_none));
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
    if (row_is_decoration(reader->sheet, row) && !has_date_or_block(reader->sheet, row)) {
        reader->book->skipped.titles++;
        return true;
    }
    if (row_is_called_total(reader->sheet, row)) {
        read_called_total(reader, row);
        return true;
    }
    footing_add(&reader->footing, row);
    return read_entry(reader, row, error);
}

static bool read_rows(CashReader *reader, Error *error) {
    const Sheet *sheet = reader->sheet;
    CashBook *book = reader->book;
    FOR_EACH (header, sheet->headers)
        if (!sheet_has(sheet, *header, CASH_IN) && !sheet_has(sheet, *header, CASH_OUT) &&
            !sheet_has(sheet, *header, CASH_NET))
            return FAIL(error,
                        "expected a column of in_tokens, out_tokens or net_tokens, "
                        "found %s; name yours as in --column in_tokens=HEADER",
                        sheet_column_names(*header));
    if (!sheet_check_ignored(sheet, reader->ledgers, error))
        return false;
    sheet_note_skipped(sheet, &book->skipped);
    footing_start(&reader->footing, sheet, reader->ledgers);
    if (!sheet->rows.count && sheet->table.unmatched.count)
        return FAIL(error, "--pattern matches none of its %s",
                    unmatched_in_words(&sheet->table.unmatched));
    learn_signs(reader);
    FOR_EACH (row, sheet->rows)
        if (!read_row(reader, row, error))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, error->field));
    book->outside_period -= skip_misdated(&reader->dated, &book->skipped);
    return true;
}

bool cash_book_read(CashBook *book, Files *files, const char *path, const Ledgers *ledgers,
                    const Mapping *mapping, Period period, Error *error) {
    static const SheetField fields[] = {ACCOUNT_FIELDS,
                                        {"block", HOLDS_COUNT},
                                        {"date", HOLDS_TIME},
                                        {"counterparty", HOLDS_DIGITS},
                                        {"memo_text", HOLDS_TEXT},
                                        {"in_tokens", HOLDS_AMOUNT},
                                        {"out_tokens", HOLDS_AMOUNT},
                                        {"fee_tokens", HOLDS_AMOUNT},
                                        {"net_tokens", HOLDS_AMOUNT}};
    static const SheetLayout layout = {fields, CASH_FIELDS, .least = 2};
    Sheet sheet = {&layout, mapping, .may_be_log = true};
    CashReader reader = {book, &sheet, ledgers, .period = period};
    book->zone = mapping->zone;
    book->skipped.path = path;
    bool ok = sheet_read_file(&sheet, files, path, error) && read_rows(&reader, error);
    footing_free(&reader.footing);
    release(reader.dated.items);
    sheet_free(&sheet);
    return ok || FAIL_AT(error, "%s", path);
}

/* The other side of a mint or a burn is the minting account. */
void cash_book_add_movements(CashBook *book, const Company *company) {
    bool is_unnumbered = company->ledger->proof.ids_are_made_up;
    FOR_EACH (row, book->rows) {
        if (is_unnumbered && row->ledger == company->ledger && row->terms & TERM_BLOCK) {
            row->terms &= ~(unsigned)TERM_BLOCK;
            book->without_blocks++;
        }
    }
    FOR_EACH (movement, company->replay.books->statement.movements)
        LIST_PUSH(
            book->movements,
            (CashLine){.ledger = company->ledger,
                       .terms = ~0U,
                       .block = is_unnumbered ? NO_BLOCK : movement->block,
                       .hash = is_unnumbered ? &movement->hash : NULL,
                       .time = movement->time,
                       .day = date_day(movement->time.value, &book->zone),
                       .account = {FIELD_PRESENT, movement->account},
                       .counterparty = HAS(movement->counterparty)
                                           ? movement->counterparty
                                           : company->ledger->rules.minting_account,
                       .amount = movement->amount,
                       .fee = movement->fee,
                       .net = signed_difference(movement->amount,
                                                (SignedNat){.magnitude = movement->fee}, lasting()),
                       .memo = movement->memo.value});
}
