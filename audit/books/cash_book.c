/* Reading both sides into lines of one kind. */
#include "audit/books/cash_book.h"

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

static SignedNat signed_sum(SignedNat a, SignedNat b) {
    Amount sum = {0};
    amount_add(&sum, a.magnitude, a.is_negative ? -1 : 1);
    amount_add(&sum, b.magnitude, b.is_negative ? -1 : 1);
    SignedNat value = amount_value(&sum, lasting());
    amount_clear(&sum);
    return value;
}

/* Where there are columns for money in and out, a row that fills neither says that none moved. */
static bool read_amounts(const Sheet *sheet, const SheetRow *row, CashLine *line, Error *error) {
    NatField given[CASH_FIELDS] = {0};
    bool is_negative[CASH_FIELDS] = {0};
    for (size_t field = CASH_IN; field <= CASH_NET; field++)
        if (!row_amount(sheet, row, field, line->ledger, &given[field], &is_negative[field], error))
            return false;
    bool has_amount = HAS(given[CASH_IN]) || HAS(given[CASH_OUT]);
    bool has_columns =
        sheet_has(sheet, row->header, CASH_IN) || sheet_has(sheet, row->header, CASH_OUT);
    line->terms |= (has_amount || (has_columns && !HAS(given[CASH_NET])) ? TERM_AMOUNT : 0U) |
                   (HAS(given[CASH_FEE]) ? TERM_FEE : 0U) | (HAS(given[CASH_NET]) ? TERM_NET : 0U);
    line->amount = signed_sum((SignedNat){given[CASH_IN].value, is_negative[CASH_IN]},
                              (SignedNat){given[CASH_OUT].value, true});
    line->fee = given[CASH_FEE].value;
    line->net = (SignedNat){given[CASH_NET].value, is_negative[CASH_NET]};
    if (!nat_equal(given[CASH_IN].value, nat_of(0)) && !nat_equal(given[CASH_OUT].value, nat_of(0)))
        return FAIL(error, "the row has money both in and out; give each side a row of its own");
    return has_amount || line->terms & (TERM_FEE | TERM_NET) ||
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
        return true;
    }
    if (cell.size == 8 && u64_parse(cell, &number, error))
        cell = bytes_of_text(
            lasting_printf("%.4s-%.2s-%.2s", cell.data, cell.data + 4, cell.data + 6));
    return sheet_date(sheet, cell, out, error) || FAIL_IN(error, "date");
}

static bool read_parties(const Sheet *sheet, const SheetRow *row, CashLine *line, Error *error) {
    const Rules *rules = &line->ledger->rules;
    Bytes counterparty = sheet_value(sheet, row, CASH_COUNTERPARTY);
    if (!row_account(sheet, row, &line->account, error))
        return false;
    if (counterparty.size && !account_parse(counterparty, &line->counterparty.value, error))
        return FAIL(error,
                    "expected an account, found \"%.*s\"; if the column holds names, give it "
                    "another header",
                    QUOTED(counterparty)) ||
               FAIL_IN(error, "counterparty");
    line->counterparty.state = counterparty.size ? FIELD_PRESENT : FIELD_ABSENT;
    line->terms |=
        (HAS(line->account) ? TERM_ACCOUNT : 0U) | (counterparty.size ? TERM_COUNTERPARTY : 0U);
    line->account.value = rules_account(rules, &line->account.value);
    line->counterparty.value = rules_account(rules, &line->counterparty.value);
    return true;
}

static bool is_outside(Period period, Date date) {
    return date.time >= period.before.value ||
           date.time + (date.has_clock ? 0 : DAY - 1) < period.since.value;
}

static bool read_row(CashBook *book, const Sheet *sheet, const SheetRow *row,
                     const Ledgers *ledgers, Period period, Error *error) {
    CashLine line = {.line = row->source->line,
                     .block = NO_BLOCK,
                     .memo = arena_copy(lasting(), sheet_value(sheet, row, CASH_MEMO))};
    Bytes block = sheet_value(sheet, row, CASH_BLOCK);
    Bytes day = sheet_value(sheet, row, CASH_DATE);
    Date date = {0};
    bool is_dated = day.size && read_date(sheet, day, &date, error);
    if (row_is_decoration(sheet, row) && !is_dated &&
        !(block.size && is_digit(block.data[0]) && !row_is_total(row->source))) {
        book->skipped.titles++;
        return true;
    }
    if ((day.size && !is_dated) || !sheet_check_width(row, error))
        return false;
    book->outside_period += is_dated && is_outside(period, date);
    if (is_dated && is_outside(period, date))
        return true;
    if (!row_ledger(sheet, row, ledgers, &book->skipped, &line.ledger, error))
        return false;
    if (!line.ledger)
        return true;
    if (block.size && !(cell_to_integer(block, NULL, lasting(), &block, error) &&
                        read_block_id(&BYTES_NODE(NODE_TEXT, block), &line.block, error)))
        return FAIL_IN(error, "block");
    line.terms = (block.size ? TERM_BLOCK : 0U) | (is_dated ? TERM_DATE : 0U) |
                 (line.memo.size ? TERM_MEMO : 0U);
    line.time = is_dated ? time_field(date.time) : line.time;
    if (!read_parties(sheet, row, &line, error) || !read_amounts(sheet, row, &line, error))
        return false;
    LIST_PUSH(book->rows, line);
    return true;
}

static bool read_rows(CashBook *book, const Sheet *sheet, const Ledgers *ledgers, Period period,
                      Error *error) {
    FOR_EACH (header, sheet->headers)
        if (!sheet_has(sheet, *header, CASH_IN) && !sheet_has(sheet, *header, CASH_OUT) &&
            !sheet_has(sheet, *header, CASH_NET) && !sheet_has(sheet, *header, CASH_FEE))
            return FAIL(error,
                        "expected a column of in_tokens, out_tokens, net_tokens or fee_tokens, "
                        "found %s; name yours as in --column in_tokens=HEADER",
                        sheet_column_names(*header));
    if (!sheet_check_ignored(sheet, ledgers, error))
        return false;
    book->skipped.titles = sheet->table.titles.count;
    FOR_EACH (row, sheet->rows)
        if (!read_row(book, sheet, row, ledgers, period, error))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, error->field));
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
    Sheet sheet = {&layout, .mapping = mapping};
    book->skipped.path = path;
    bool ok = sheet_read_file(&sheet, files, path, error) &&
              read_rows(book, &sheet, ledgers, period, error);
    sheet_free(&sheet);
    return ok || FAIL_AT(error, "%s", path);
}

/* The other side of a mint or a burn is the minting account. */
void cash_book_add_movements(CashBook *book, const Company *company) {
    FOR_EACH (movement, company->replay.books->statement.movements)
        LIST_PUSH(book->movements,
                  (CashLine){.ledger = company->ledger,
                             .terms = ~0U,
                             .block = movement->block,
                             .time = movement->time,
                             .account = {FIELD_PRESENT, movement->account},
                             .counterparty = HAS(movement->counterparty)
                                                 ? movement->counterparty
                                                 : company->ledger->rules.minting_account,
                             .amount = movement->amount,
                             .fee = movement->fee,
                             .net = signed_sum(movement->amount, (SignedNat){movement->fee, true}),
                             .memo = movement->memo.value});
}
