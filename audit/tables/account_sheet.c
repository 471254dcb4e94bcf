#include "audit/tables/account_sheet.h"

#include "decoders/value/fields.h"
#include "decoders/value/text.h"

static bool is_about_a_token(Bytes header) {
    static const char *const words[] = {"token", "symbol", "asset",   "currency",
                                        "coin",  "ledger", "canister"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_has_word(header, words[i]))
            return true;
    return false;
}

static bool is_about_a_subaccount(Bytes header, Bytes cell) {
    size_t digits =
        bytes_start_with(cell, BYTES("0x")) || bytes_start_with(cell, BYTES("\\x")) ? 2 : 0;
    while (digits < cell.size && hex_digit(cell.data[digits]) >= 0)
        digits++;
    return text_has_word(header, "sub") && !text_has_word(header, "total") && digits == cell.size;
}

/* A cash book may have one for each side. */
static bool reads_a_token(const Sheet *sheet, const SheetHeader *header) {
    for (size_t field = 0; field < sheet->layout->field_count; field++)
        if (header->column[field] != NO_COLUMN &&
            (field == NAMES_SYMBOL || strstr(sheet->layout->fields[field].name, "ledger")))
            return true;
    return false;
}

/* The field that the cell should have been read as, or NULL. */
static const char *meaning_of(const Sheet *sheet, const SheetRow *row, size_t column,
                              const Ledgers *ledgers) {
    Bytes header = row->header->names->cells[column];
    Bytes cell = cell_clean(row->source->cells[column], HOLDS_DIGITS);
    const ptrdiff_t *columns = row->header->column;
    if (!cell.size || sheet_reads_column(sheet, row->header, column))
        return NULL;
    if (columns[NAMES_SUBACCOUNT] == NO_COLUMN && is_about_a_subaccount(header, cell))
        return "subaccount";
    if (reads_a_token(sheet, row->header))
        return NULL;
    const Ledger *named = ledgers_with_symbol(ledgers, cell);
    Bytes set = sheet->defaults[NAMES_LEDGER];
    bool is_number =
        is_digit(cell_magnitude(cell, &(bool){0}).data[0]) && !text_contains(cell, '-');
    return (set.size ? named && named != ledgers_with_symbol(ledgers, set)
                     : named || (is_about_a_token(header) && !is_number))
               ? "ledger"
               : NULL;
}

bool sheet_check_ignored(const Sheet *sheet, const Ledgers *ledgers, Error *error) {
    FOR_EACH (row, sheet->rows) {
        for (size_t i = 0; i < min_size(row->source->count, row->header->names->count); i++) {
            const char *field = meaning_of(sheet, row, i, ledgers);
            Bytes header = text_trim(row->header->names->cells[i]);
            if (field)
                return FAIL(error,
                            "line %" PRIu64
                            ": the column \"%.*s\" is not read, but seems to give the row's %s; if "
                            "it does, give --column '%s=%.*s', and if not, take it out",
                            row->source->line, QUOTED(header), field, field, QUOTED(header));
        }
    }
    return true;
}

static bool names_an_account(const SheetRow *row) {
    for (size_t i = 0; i < row->source->count; i++) {
        Account account;
        Error is_none;
        if (row->header->column[NAMES_LEDGER] != (ptrdiff_t)i &&
            account_parse(cell_clean(row->source->cells[i], HOLDS_DIGITS), &account, &is_none))
            return true;
    }
    return false;
}

/* Sorting a sheet may move its header down among the rows. */
static bool looks_like_a_row(const Sheet *sheet, const SheetRow *row) {
    bool has_figure = false;
    bool is_placed = names_an_account(row);
    for (size_t field = 0; field < sheet->layout->field_count; field++) {
        Holds holds = sheet->layout->fields[field].holds;
        Bytes cell = sheet_cell(sheet, row, field);
        has_figure |= holds == HOLDS_AMOUNT && cell_is_number(cell);
        is_placed |= (holds == HOLDS_TIME || holds == HOLDS_COUNT) && cell.size &&
                     is_digit(cell.data[cell.size - 1]);
    }
    return has_figure && is_placed;
}

void sheet_note_skipped(const Sheet *sheet, Skipped *skipped) {
    skipped->unmatched = sheet->table.unmatched;
    FOR_EACH (header, sheet->headers) {
        const CsvRow *names = (*header)->names;
        for (size_t i = 0; i < names->count; i++) {
            Bytes name = text_trim(names->cells[i]);
            if (!sheet_reads_column(sheet, *header, i))
                skip_column(skipped, name.size ? name : BYTES("(no name)"));
        }
    }
    for (size_t field = 0; sheet->headers.count && field < sheet->layout->field_count; field++)
        if (sheet->headers.items[0]->left_out[field])
            LIST_PUSH(skipped->readings, sheet->headers.items[0]->left_out[field]);
    FOR_EACH (title, sheet->table.titles) {
        if (looks_like_a_row(sheet, &(SheetRow){title, sheet->headers.items[0]}))
            skip_row(skipped, title->line, "it stands above the header; move it below");
        else
            skipped->titles++;
    }
}

Bytes row_own_token(const Sheet *sheet, const SheetRow *row) {
    Bytes name = sheet_cell(sheet, row, NAMES_LEDGER);
    return name.size ? name : sheet_cell(sheet, row, NAMES_SYMBOL);
}

Bytes row_token(const Sheet *sheet, const SheetRow *row) {
    Bytes name = row_own_token(sheet, row);
    name = name.size ? name : sheet->defaults[NAMES_SYMBOL];
    return name.size ? name : sheet->defaults[NAMES_LEDGER];
}

bool token_ledger(Bytes name, uint64_t line, const Ledgers *ledgers, Skipped *skipped,
                  const Ledger **out, Error *error) {
    Principal canister;
    bool is_named = ledgers_name(ledgers, name, &canister, error);
    bool is_mistyped_id = name.size > LIMIT_SYMBOL_BYTES / 4 && !skipped_ignores(skipped, name);
    if (!is_named && (ledgers_with_symbol(ledgers, name) || is_mistyped_id))
        return FAIL_IN(error, "ledger");
    *out = is_named ? ledgers_find(ledgers, &canister) : NULL;
    if (!*out)
        skip_token(skipped, line, name);
    return true;
}

bool row_ledger(const Sheet *sheet, const SheetRow *row, const Ledgers *ledgers, Skipped *skipped,
                const Ledger **out, Error *error) {
    Bytes name = row_token(sheet, row);
    *out = ledgers->items;
    if (name.size)
        return token_ledger(name, row->source->line, ledgers, skipped, out, error);
    return ledgers->count == 1 ||
           FAIL(error, "the row does not say which token it is in; name that column with "
                       "--column ledger=HEADER, or give --set ledger=SYMBOL");
}

static Bytes account_cell(const Sheet *sheet, const SheetRow *row) {
    Bytes cell = sheet_cell(sheet, row, NAMES_ACCOUNT);
    cell = cell.size ? cell : sheet_value(sheet, row, NAMES_OWNER);
    return cell.size ? cell : sheet->defaults[NAMES_ACCOUNT];
}

const AccountName *row_account_name(const Sheet *sheet, const SheetRow *row) {
    return sheet_value(sheet, row, NAMES_SUBACCOUNT).size
               ? NULL
               : register_find(&sheet->mapping->names, account_cell(sheet, row));
}

bool row_account(const Sheet *sheet, const SheetRow *row, AccountField *out, Error *error) {
    Bytes account = account_cell(sheet, row);
    Bytes subaccount = sheet_value(sheet, row, NAMES_SUBACCOUNT);
    const char *field =
        sheet_cell(sheet, row, NAMES_ACCOUNT).size || !sheet_value(sheet, row, NAMES_OWNER).size
            ? "account"
            : "owner";
    *out = (AccountField){.state = account.size ? FIELD_PRESENT : FIELD_ABSENT};
    if (account.size && !register_account(&sheet->mapping->names, account, &out->value, error))
        return FAIL_IN(error, field);
    Account named = out->value;
    return !subaccount.size || !account.size ||
           (read_subaccount(&BYTES_NODE(NODE_TEXT, subaccount), lasting(), &out->value, error) &&
            (!named.subaccount_given || account_equal(&named, &out->value) ||
             FAIL(error, "it disagrees with the account; keep one"))) ||
           FAIL_IN(error, "subaccount");
}

/* Such as "ckBTC" or "(USD)" right under the header, but not a formula's "#REF!". */
static bool is_unit(const Sheet *sheet, const SheetRow *row, Bytes cell) {
    for (size_t i = 0; i < cell.size; i++)
        if (is_digit(cell.data[i]) || cell.data[i] == '#')
            return false;
    return row == sheet->rows.items;
}

bool row_is_decoration(const Sheet *sheet, const SheetRow *row) {
    if (row->source->record)
        return false;
    for (size_t field = NAMES_COUNT; field < sheet->layout->field_count; field++) {
        Bytes cell = sheet_cell(sheet, row, field);
        if (sheet->layout->fields[field].holds != HOLDS_AMOUNT || !cell.size)
            continue;
        if (cell_is_number(cell) ||
            !(row_is_remark(row->source) || cell_says_total(cell) || is_unit(sheet, row, cell)))
            return false;
    }
    return !names_an_account(row);
}

bool row_is_called_total(const Sheet *sheet, const SheetRow *row) {
    return row_is_total(row->source) && !names_an_account(row) && !row_is_decoration(sheet, row);
}

Bytes cell_without_symbol(Bytes cell, const Ledger *ledger) {
    const char *symbol = ledger ? ledger->archive.info.symbol : NULL;
    size_t size = symbol ? strlen(symbol) : 0;
    if (cell.size > size &&
        text_equal_ignoring_case(bytes_after(cell, cell.size - size), bytes_of(symbol, size)))
        return cell_trim(bytes_of(cell.data, cell.size - size));
    return cell.size > size &&
                   text_equal_ignoring_case(bytes_of(cell.data, size), bytes_of(symbol, size))
               ? cell_trim(bytes_after(cell, size))
               : cell;
}

/* A token that stands for a currency, as ckUSDC does, may be written with that one's sign. */
static bool is_unit_of(Bytes unit, const Ledger *ledger) {
    static const char *const currencies[][4] = {{"USD", "$", "US$"}, {"EUR", "€"}, {"CHF", "Fr."},
                                                {"GBP", "£"},        {"JPY", "¥"}, {"BTC", "₿"},
                                                {"ETH", "Ξ"}};
    const char *symbol = ledger ? ledger->archive.info.symbol : NULL;
    for (size_t i = 0; symbol && i < COUNT_OF(currencies); i++)
        if (strstr(symbol, currencies[i][0]) && is_one_of(unit, currencies[i]))
            return true;
    return symbol && text_equal_ignoring_case(unit, bytes_of_text(symbol));
}

bool row_amount(const Sheet *sheet, const SheetRow *row, size_t field, const Ledger *ledger,
                NatField *out, bool *is_negative, Error *error) {
    const char *name = sheet->layout->fields[field].name;
    Bytes given = sheet_value(sheet, row, field);
    Money money = cell_as_money(cell_without_symbol(given, ledger));
    Bytes cell = money.digits;
    bool is_in_tokens = field_is_in_tokens(&sheet->layout->fields[field]);
    Arena scratch = {0};
    unsigned decimals = 0;
    *out = (NatField){.state = cell.size ? FIELD_PRESENT : FIELD_ABSENT};
    *is_negative = money.is_negative;
    if (!cell.size)
        return true;
    if (money.unit.size && !(is_in_tokens && is_unit_of(money.unit, ledger)))
        return FAIL(error, "expected a number of %s, with no other symbol, found \"%.*s\"",
                    is_in_tokens ? "the row's token" : "base units", QUOTED(given)) ||
               FAIL_IN(error, name);
    if (is_in_tokens && !ledger_decimals(ledger, &decimals, error))
        return FAIL_IN(error, name);
    bool ok = (is_in_tokens ? sheet_tokens(sheet, cell, decimals, &scratch, &cell, error)
                            : cell_to_integer(cell, &sheet->presumed, &scratch, &cell, error)) &&
              nat_parse(cell, lasting(), &out->value, error);
    if (!ok && !is_in_tokens && (text_contains(cell, '.') || text_contains(cell, ',')))
        error_set(error, ERROR_INPUT,
                  "expected base units, found %.*s; if the column is in tokens, give --column "
                  "'%s_tokens=%.*s'",
                  QUOTED(cell), name,
                  QUOTED(row->header->column[field] == NO_COLUMN
                             ? BYTES("HEADER")
                             : text_trim(row->header->names->cells[row->header->column[field]])));
    arena_free(&scratch);
    *is_negative &= !nat_equal(out->value, nat_of(0));
    return ok || FAIL_IN(error, name);
}
