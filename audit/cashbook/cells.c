/* What single cells of a cash book say. */
#include "audit/cashbook/reader.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

bool has_figure_column(const Sheet *sheet, const SheetHeader *header, size_t figure) {
    return sheet_has(sheet, header, figure) || sheet_has(sheet, header, figure + 1);
}

bool has_in_or_out(const Sheet *sheet, const SheetHeader *header) {
    return has_figure_column(sheet, header, CASH_IN) || has_figure_column(sheet, header, CASH_OUT);
}

Bytes figure_cell(const Sheet *sheet, const SheetRow *row, size_t figure) {
    Bytes in_tokens = sheet_value(sheet, row, figure + 1);
    return in_tokens.size ? in_tokens : sheet_value(sheet, row, figure);
}

bool read_cash_figure(const Sheet *sheet, const SheetRow *row, size_t figure,
                      const CashToken *token, SignedNat *out, Error *error) {
    bool is_given = false;
    *out = (SignedNat){0};
    for (size_t field = figure; field <= figure + 1; field++) {
        NatField magnitude;
        bool is_negative = false;
        if (!row_amount(sheet, row, field, token->ledger, &magnitude, &is_negative, error))
            return false;
        if (!HAS(magnitude))
            continue;
        if (is_given && !signed_equal(*out, (SignedNat){magnitude.value, is_negative}))
            return FAIL(error, "it disagrees with the same figure in base units; keep one") ||
                   FAIL_IN(error, sheet->layout->fields[field].name);
        *out = (SignedNat){magnitude.value, is_negative};
        is_given = true;
    }
    return true;
}

/* A spreadsheet's own number of days, perhaps with a fraction. */
static bool read_serial_date(Bytes cell, Date *out) {
    enum {
        DIGITS = 5,
        DAYS_TO_1970 = 25569,
        EARLIEST = 40000,
        LATEST = 80000
    };
    uint64_t days = 0;
    Error is_none;
    if (cell.size > DIGITS && text_contains(BYTES(".,"), cell.data[DIGITS]))
        cell.size = DIGITS;
    if (cell.size != DIGITS || !u64_parse(cell, &days, &is_none) || days <= EARLIEST ||
        days >= LATEST)
        return false;
    *out = (Date){.time = (days - DAYS_TO_1970) * DAY};
    return true;
}

/* Only the day is compared, so an hour that the clocks repeat is read as its second coming. */
static bool read_repeated_hour(const Sheet *sheet, Bytes cell, Date *out) {
    const uint64_t hour = DAY / 24;
    Error is_none;
    if (!date_parse(cell, sheet->dates, out, &is_none))
        return false;
    out->time += hour;
    bool is_placed = date_place(out, &sheet->mapping->zone, &is_none);
    out->time -= hour;
    return is_placed;
}

bool read_cash_date(const Sheet *sheet, Bytes cell, Date *out, Error *error) {
    if (read_serial_date(cell, out))
        return date_place(out, &sheet->mapping->zone, error);
    if (cell.size == strlen("20261031") && u64_parse(cell, &(uint64_t){0}, error))
        cell = bytes_of_text(
            lasting_printf("%.4s-%.2s-%.2s", cell.data, cell.data + 4, cell.data + 6));
    return sheet_date(sheet, cell, out, error) || read_repeated_hour(sheet, cell, out) ||
           FAIL_IN(error, "date");
}

bool read_cash_token(const CashReader *reader, const SheetRow *row, size_t field, Skipped *skipped,
                     CashToken **out, Error *error) {
    const Ledgers *ledgers = reader->ledgers;
    Bytes name = sheet_value(reader->sheet, row, field);
    const Ledger *ledger = NULL;
    bool ok = name.size && field != NAMES_LEDGER
                  ? token_ledger(name, row->source->line, ledgers, skipped, &ledger, error) ||
                        FAIL_IN(error, reader->sheet->layout->fields[field].name)
                  : row_ledger(reader->sheet, row, ledgers, skipped, &ledger, error);
    *out = ok && ledger ? &reader->book->tokens.items[ledger - ledgers->items] : NULL;
    return ok;
}

static bool read_address(const Sheet *sheet, const SheetRow *row, size_t field, AccountField *out,
                         Error *error) {
    if (field == NAMES_ACCOUNT)
        return row_account(sheet, row, out, error);
    const Register *names = &sheet->mapping->names;
    Bytes cell = sheet_value(sheet, row, field);
    *out = (AccountField){.state = cell.size ? FIELD_PRESENT : FIELD_ABSENT};
    if (!cell.size || register_account(names, cell, &out->value, error))
        return true;
    if (!names->path)
        error_set(error, ERROR_INPUT,
                  "expected an account, found \"%.*s\"; if the column holds names, list them in a "
                  "--register, or give it another header",
                  QUOTED(cell));
    return FAIL_IN(error, sheet->layout->fields[field].name);
}

bool read_cash_party(const CashReader *reader, const SheetRow *row, size_t field, unsigned term,
                     CashEntry *entry, Error *error) {
    const Sheet *sheet = reader->sheet;
    CashParty *party = term == TERM_ACCOUNT ? &entry->account : &entry->counterparty;
    const AccountName *name =
        field == NAMES_ACCOUNT
            ? row_account_name(sheet, row)
            : register_find(&sheet->mapping->names, sheet_value(sheet, row, field));
    if (name && (name->addresses.count > 1 || name->addresses.items[0].is_owner)) {
        *party = (CashParty){.name = name};
        entry->terms |= term;
        entry->loose |= term;
        return true;
    }
    AccountField given = {.state = FIELD_PRESENT};
    if (name)
        given.value = name->addresses.items[0].account;
    else if (!read_address(sheet, row, field, &given, error))
        return false;
    if (!HAS(given))
        return true;
    if (!name && given.value.subaccount_given && field != CASH_COUNTERPARTY)
        LIST_PUSH(reader->book->subaccounts, given.value);
    Account logged = rules_account(&entry->token->ledger->rules, &given.value);
    *party = (CashParty){LASTING_COPY(logged), .name = name};
    entry->terms |= term;
    return true;
}

static bool read_tx_hash(Bytes cell, CashEntry *entry, Error *error) {
    Hash hash;
    Bytes bytes;
    if (!hex_decode(cell, lasting(), &bytes, error) || bytes.size != sizeof hash)
        return FAIL(error,
                    "expected a transaction's hash of 64 hex digits, found \"%.*s\"; if the column "
                    "holds something else, give it to narrative with --column",
                    QUOTED(cell)) ||
               FAIL_IN(error, "tx_hash");
    memcpy(&hash, bytes.data, sizeof hash);
    entry->tx_hash = LASTING_COPY(hash);
    return true;
}

bool read_references(const Sheet *sheet, const SheetRow *row, CashEntry *entry, Error *error) {
    Bytes block = sheet_value(sheet, row, CASH_BLOCK);
    Bytes hash = sheet_value(sheet, row, CASH_TX_HASH);
    entry->memo = arena_copy(lasting(), sheet_value(sheet, row, CASH_MEMO));
    entry->terms |= (block.size ? TERM_BLOCK : 0U) | (hash.size ? TERM_TX_HASH : 0U) |
                    (entry->memo.size ? TERM_MEMO : 0U);
    if (block.size && !(cell_to_integer(block, NULL, lasting(), &block, error) &&
                        read_block_id(&BYTES_NODE(NODE_TEXT, block), &entry->block, error)))
        return FAIL_IN(error, "block");
    return !hash.size || read_tx_hash(hash, entry, error);
}

const char *read_narrative(const Sheet *sheet, const SheetRow *row) {
    if (sheet_has(sheet, row->header, CASH_NARRATIVE)) {
        Bytes cell = sheet_value(sheet, row, CASH_NARRATIVE);
        return cell.size ? arena_text(lasting(), cell) : NULL;
    }
    Buffer words = {0};
    for (size_t i = 0; i < row->source->count; i++) {
        if (sheet_reads_column(sheet, row->header, i))
            continue;
        Bytes cell = cell_clean(row->source->cells[i], HOLDS_NAME);
        if (!cell.size || cell_is_number(cell))
            continue;
        buffer_append(&words, words.size ? BYTES("; ") : BYTES(""));
        buffer_append(&words, cell);
    }
    return words.size ? arena_adopt(lasting(), &words) : NULL;
}

/* A day is not always 24 hours long, so days are compared as days. */
static PeriodSide side_of(const CashReader *reader, Date date) {
    const Zone *zone = &reader->book->zone;
    uint64_t since = reader->period.since.value;
    if (date.time >= reader->period.before.value)
        return AFTER_PERIOD;
    bool is_before =
        date.has_clock ? date.time < since : date_day(date.time, zone) < date_day(since, zone);
    return is_before ? BEFORE_PERIOD : IN_PERIOD;
}

bool start_entry(const CashReader *reader, const SheetRow *row, Bytes date, CashEntry *out,
                 Error *error) {
    Date read;
    *out = (CashEntry){.line = row->source->line,
                       .place = (size_t)(row - reader->sheet->rows.items) + 1,
                       .block = NO_BLOCK};
    if (!date.size)
        return true;
    if (!read_cash_date(reader->sheet, date, &read, error))
        return false;
    out->terms = TERM_DATE;
    out->loose = reader->book->keeping.is_batched ? 0 : TERM_DATE;
    out->time = time_field(read.time);
    out->day = date_day(read.time, &reader->book->zone);
    out->side = side_of(reader, read);
    return true;
}
