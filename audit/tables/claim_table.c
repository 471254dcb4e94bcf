/* Claimed balances as a table: a trial balance, or a list of what customers are owed. */
#include "audit/tables/claim_reader.h"
#include "decoders/csv/table.h"
#include "decoders/value/text.h"

enum {
    CLAIM_BALANCE = NAMES_COUNT,
    CLAIM_TOKENS,
    CLAIM_FIELDS
};

static bool names_supply(const CsvRow *row) {
    for (size_t i = 0; i < row->count; i++)
        if (csv_names_agree(row->cells[i], BYTES("total_supply")))
            return true;
    return false;
}

/* Such as Total Energies: it has a word that says neither total, nor which token. */
static bool may_name_a_customer(const ClaimReader *reader, const CsvRow *row) {
    for (const Bytes *cell = row->cells; cell < row->cells + row->count; cell++) {
        for (size_t start = 0, end = 0; end <= cell->size && cell_says_total(*cell); end++) {
            if (end < cell->size && !text_contains(BYTES(" :,()"), cell->data[end]))
                continue;
            Bytes word = bytes_of(cell->data + start, end - start);
            if (word.size && !cell_says_total(word) && !csv_names_agree(word, BYTES("grand")) &&
                !ledgers_with_symbol(reader->ledgers, word))
                return true;
            start = end + 1;
        }
    }
    return false;
}

static bool take_total(ClaimReader *reader, const Sheet *sheet, const SheetRow *row, Error *error) {
    BalanceClaims *claims = reader->claims;
    TotalLine total;
    if (skipped_ignores(&claims->skipped, row_own_token(sheet, row)))
        skip_token(&claims->skipped, row->source->line, row_own_token(sheet, row));
    else if (!sheet_check_width(row, error) || !footing_check(&reader->footing, row, &total, error))
        return false;
    else if (total.adds_up && claims->kind == CLAIMS_OF_CUSTOMERS && total.rows == 1 &&
             may_name_a_customer(reader, row->source))
        skip_row(&claims->skipped, row->source->line,
                 "it may be the total of one row, or a customer who is owed as much; call it just "
                 "Total, or give the customer's number");
    else if (total.adds_up)
        claims->skipped.totals++;
    else
        LIST_PUSH(claims->wrong_totals, total);
    footing_pass_total(&reader->footing, row);
    return true;
}

#define LACKS_ACCOUNT                                                                              \
    "the row has a balance, but no account; add that, or if it is a total, call it Total"

static bool has_accounts(const Sheet *sheet, const SheetHeader *header) {
    return sheet_has(sheet, header, NAMES_ACCOUNT) || sheet_has(sheet, header, NAMES_OWNER);
}

static bool read_scope(const ClaimReader *reader, const Sheet *sheet, const SheetRow *row,
                       BalanceClaim *claim, Error *error) {
    ClaimsKind kind = reader->claims->kind;
    const AccountName *name = row_account_name(sheet, row);
    if (kind == CLAIMS_OF_CUSTOMERS) {
        claim->scope = CLAIM_OF_CUSTOMER;
    } else if (names_supply(row->source)) {
        claim->scope = CLAIM_OF_SUPPLY;
    } else if (name && (name->addresses.count > 1 || name->addresses.items[0].is_owner)) {
        claim->scope = CLAIM_OF_NAME;
        claim->name = name;
    } else if (!row_account(sheet, row, &claim->account, error)) {
        return false;
    } else if (!HAS(claim->account)) {
        claim->scope = CLAIM_OF_TOKEN;
    }
    return claim->scope != CLAIM_OF_TOKEN || kind == CLAIMS_OF_A_COMPANY ||
           FAIL(error, LACKS_ACCOUNT);
}

/* A row that lacks only its figure is no title. */
static bool is_title(const ClaimReader *reader, const Sheet *sheet, const SheetRow *row) {
    bool has_subject = reader->claims->kind == CLAIMS_OF_CUSTOMERS ||
                       sheet_cell(sheet, row, NAMES_ACCOUNT).size ||
                       sheet_cell(sheet, row, NAMES_OWNER).size ||
                       (!has_accounts(sheet, row->header) && row_own_token(sheet, row).size);
    return row_is_decoration(sheet, row) &&
           (!has_subject || row_is_total(row->source) || row_is_remark(row->source));
}

static bool seems_an_unnamed_total(const ClaimReader *reader, const Sheet *sheet,
                                   const SheetRow *row) {
    return reader->claims->kind != CLAIMS_OF_CUSTOMERS && has_accounts(sheet, row->header) &&
           !row_token(sheet, row).size && !sheet_value(sheet, row, NAMES_ACCOUNT).size &&
           !sheet_value(sheet, row, NAMES_OWNER).size;
}

/* What is owed is a credit. And tokens that were taken for base units would always be covered. */
static bool read_as_owed(const Sheet *sheet, const SheetRow *row, size_t field, BalanceClaim *claim,
                         Error *error) {
    Bytes cell = sheet_value(sheet, row, field);
    Bytes bare = cell_without_symbol(cell, claim->ledger);
    if (cell_as_money(bare).has_side)
        claim->balance = signed_negated(claim->balance);
    return field == CLAIM_TOKENS || bare.size == cell.size ||
           !claim->ledger->archive.info.decimals ||
           FAIL(error,
                "expected base units, found \"%.*s\"; give the column to balance_tokens with "
                "--column",
                QUOTED(cell)) ||
           FAIL_IN(error, "balance");
}

static bool read_balance(const Sheet *sheet, const SheetRow *row, size_t field, BalanceClaim *claim,
                         Error *error) {
    size_t column = (size_t)row->header->column[field];
    bool is_dash = column < row->source->count &&
                   bytes_are(text_trim(row->source->cells[column]), "-"); /* an accountant's 0 */
    NatField balance;
    if (!row_amount(sheet, row, field, claim->ledger, &balance, &claim->balance.is_negative, error))
        return false;
    claim->balance.magnitude = balance.value;
    if (claim->scope == CLAIM_OF_CUSTOMER && !read_as_owed(sheet, row, field, claim, error))
        return false;
    return HAS(balance) || is_dash ||
           FAIL(error, "expected an amount; write 0 for an empty account") ||
           FAIL_IN(error, sheet->layout->fields[field].name);
}

static bool take_row(ClaimReader *reader, const Sheet *sheet, const SheetRow *row, Error *error) {
    Skipped *skipped = &reader->claims->skipped;
    bool is_supply = names_supply(row->source);
    size_t field =
        sheet_value(sheet, row, CLAIM_BALANCE).size || !sheet_has(sheet, row->header, CLAIM_TOKENS)
            ? CLAIM_BALANCE
            : CLAIM_TOKENS;
    BalanceClaim claim = {.line = row->source->line};
    if (!is_supply && is_title(reader, sheet, row)) {
        skipped->titles++;
        return true;
    }
    if (!is_supply && row_is_called_total(sheet, row) && !row_account_name(sheet, row))
        return take_total(reader, sheet, row, error);
    if (!is_supply)
        footing_add(&reader->footing, row);
    if (field == CLAIM_BALANCE && sheet_cell(sheet, row, CLAIM_TOKENS).size)
        skip_column(skipped,
                    text_trim(row->header->names->cells[row->header->column[CLAIM_TOKENS]]));
    if (!is_supply && seems_an_unnamed_total(reader, sheet, row))
        return FAIL(error, LACKS_ACCOUNT);
    if (!sheet_check_width(row, error) ||
        !row_ledger(sheet, row, reader->ledgers, skipped, &claim.ledger, error))
        return false;
    reader->claims->has_base_units |= claim.ledger && field == CLAIM_BALANCE;
    return !claim.ledger ||
           (read_scope(reader, sheet, row, &claim, error) &&
            read_balance(sheet, row, field, &claim, error) && add_claim(reader, claim, error));
}

/* Beside lines for accounts, one without may be a total, or may have lost its account. */
static bool check_token_lines(const BalanceClaims *claims, Error *error) {
    FOR_EACH (whole, *claims) {
        if (whole->scope != CLAIM_OF_TOKEN)
            continue;
        FOR_EACH (part, *claims)
            if (part->ledger == whole->ledger && part->scope < CLAIM_OF_TOKEN)
                return FAIL(error, "line %" PRIu64 ": " LACKS_ACCOUNT, whole->line);
    }
    return true;
}

static bool check_header(ClaimsKind kind, const Sheet *sheet, const SheetHeader *header,
                         Error *error) {
    bool has_balance =
        sheet_has(sheet, header, CLAIM_BALANCE) || sheet_has(sheet, header, CLAIM_TOKENS);
    if (kind == CLAIMS_OF_CUSTOMERS)
        return has_balance ||
               FAIL(error,
                    "expected the columns ledger, and balance or balance_tokens, found %s; name "
                    "yours as in --column ledger=HEADER --column balance_tokens=HEADER",
                    sheet_column_names(header));
    return (has_balance && (has_accounts(sheet, header) || kind == CLAIMS_OF_A_COMPANY)) ||
           FAIL(error,
                "expected the columns account, and balance or balance_tokens, found %s; name yours "
                "as in --column account=HEADER --column balance_tokens=HEADER --column "
                "ledger=HEADER",
                sheet_column_names(header));
}

static const SheetField fields[] = {
    ACCOUNT_FIELDS, {"balance", HOLDS_AMOUNT}, {"balance_tokens", HOLDS_AMOUNT}};
static const SheetLayout layout = {fields, CLAIM_FIELDS, .least = 2};

/* It is a claim as much as the rows are. */
static void skip_outer_supply(const Sheet *sheet, Skipped *skipped) {
    FOR_EACH (name, skipped->columns)
        if (bytes_start_with(bytes_of_text(*name), BYTES(TABLE_OUTER_PREFIX)) &&
            text_has_word(bytes_of_text(*name), "supply"))
            skip_row(
                skipped, sheet->headers.items[0]->names->line,
                "a supply stands beside the list; claim it in a row whose account is total_supply");
}

/* Where rows need no account, nothing else tells one from a title. */
static void skip_rows_above(const ClaimReader *reader, const Sheet *sheet) {
    const SheetHeader *header = sheet->headers.items[0];
    Skipped *skipped = &reader->claims->skipped;
    FOR_EACH (title, sheet->table.titles) {
        SheetRow row = {title, header};
        bool is_noted = false;
        FOR_EACH (unchecked, skipped->unchecked)
            is_noted |= unchecked->line == title->line;
        if (!is_noted && title->count == header->names->count && !row_is_total(title) &&
            (cell_is_number(sheet_cell(sheet, &row, CLAIM_BALANCE)) ||
             cell_is_number(sheet_cell(sheet, &row, CLAIM_TOKENS)))) {
            skip_row(skipped, title->line, "it stands above the header; move it below");
            skipped->titles--;
        }
    }
}

/* What is owed in a column that is called like a token would pass for nothing. */
static void skip_token_columns(const ClaimReader *reader, const Sheet *sheet) {
    Skipped *skipped = &reader->claims->skipped;
    FOR_EACH (name, skipped->columns)
        if (ledgers_with_symbol(reader->ledgers, bytes_of_text(*name)))
            skip_row(skipped, sheet->headers.items[0]->names->line,
                     lasting_printf("the column \"%s\" is not read; give each customer a row for "
                                    "each token",
                                    *name));
}

bool claim_table_read(ClaimReader *reader, Input *input, const Mapping *mapping, Error *error) {
    Sheet sheet = {&layout, mapping, .rounded_to = reader->claims->rounded_to};
    if (!sheet_read(&sheet, input, error))
        return false;
    FOR_EACH (header, sheet.headers)
        if (!check_header(reader->claims->kind, &sheet, *header, error))
            return false;
    if (!sheet_check_ignored(&sheet, reader->ledgers, error))
        return false;
    sheet_note_skipped(&sheet, &reader->claims->skipped);
    skip_outer_supply(&sheet, &reader->claims->skipped);
    if (reader->claims->kind == CLAIMS_OF_CUSTOMERS) {
        skip_rows_above(reader, &sheet);
        skip_token_columns(reader, &sheet);
    }
    footing_start(&reader->footing, &sheet, reader->ledgers);
    if (reader->claims->rounded_to)
        reader->footing.rounding =
            rounding_of(reader->footing.decimals, *reader->claims->rounded_to);
    FOR_EACH (row, sheet.rows) {
        error->field = NULL;
        if (!take_row(reader, &sheet, row, error))
            return FAIL_AT(error, "%s", sheet_place(&sheet, row, error->field));
    }
    sheet_free(&sheet);
    return check_token_lines(reader->claims, error);
}

bool claim_table_maps_record(const Mapping *mapping, const Node *record) {
    return sheet_maps_record(&layout, mapping, record);
}
