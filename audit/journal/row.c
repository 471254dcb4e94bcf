#include "audit/journal/row.h"

#include "decoders/value/fields.h"
#include "decoders/value/text.h"

#define COLUMN_NAME(constant, name) #name,
const char *const column_names[] = {JOURNAL_COLUMNS(COLUMN_NAME) NULL};

static bool holds_count(Column column) {
    return column == COLUMN_FLOOR || column == COLUMN_BLOCK || column == COLUMN_ATTEMPTS;
}

bool column_holds_number(Column column) {
    return holds_count(column) || (column >= COLUMN_AMOUNT && column <= COLUMN_INGRESS_EXPIRY);
}

static Bytes trim_no_break_spaces(Bytes cell) {
    const Bytes space = BYTES("\xc2\xa0");
    for (cell = text_trim(cell); bytes_start_with(cell, space);)
        cell = text_trim(bytes_after(cell, space.size));
    while (cell.size >= space.size && bytes_equal(bytes_after(cell, cell.size - space.size), space))
        cell = text_trim(bytes_of(cell.data, cell.size - space.size));
    return cell;
}

Bytes cell_clean(Bytes cell, Column column) {
    /* Taken for a key, one of these would make every row an attempt at the same payment. */
    static const char *const placeholders[] = {"NULL", "null", "\\N",  "None", "NaN", "nan",
                                               "N/A",  "n/a",  "#N/A", "-",    NULL};
    if (column == COLUMN_MEMO_TEXT)
        return cell;
    cell = trim_no_break_spaces(cell);
    if (cell.size >= 3 && bytes_start_with(cell, BYTES("=\"")) && cell.data[cell.size - 1] == '"')
        return bytes_of(cell.data + 2, cell.size - 3);
    if (cell.size > 1 && cell.data[0] == '\'' && is_digit(cell.data[1]) && column >= COLUMN_ARG_HEX)
        return bytes_after(cell, 1);
    return column != COLUMN_ID && is_one_of(cell, placeholders) ? bytes_of(cell.data, 0) : cell;
}

static bool apply_amount_tokens(Row *row, const TableStyle *style, const JournalContext *context,
                                Arena *arena, Error *error) {
    Principal ledger = context->default_ledger ? *context->default_ledger : (Principal){0};
    Bytes *amount = &row->cell[COLUMN_AMOUNT];
    Bytes digits;
    unsigned decimals = 0;
    if (row->cell[COLUMN_LEDGER].size && !principal_parse(row->cell[COLUMN_LEDGER], &ledger, error))
        return false;
    if (!context->find_decimals(context->ledgers, &ledger, &decimals)) {
        row->lacks_decimals = !amount->size;
        return amount->size ||
               FAIL(error, "the token's decimals are not known; add a ledger.json with them to the "
                           "archive, or give amount in base units");
    }
    /* Some programs write a decimal comma in quotes, even between commas. */
    Bytes tokens = row->cell[COLUMN_AMOUNT_TOKENS];
    if (!cell_to_base_units(tokens, text_contains(tokens, ',') ? &style->shown : &style->presumed,
                            decimals, arena, &digits, error))
        return false;
    Nat in_tokens;
    Nat in_units;
    if (!amount->size)
        *amount = digits;
    return nat_parse(digits, arena, &in_tokens, error) &&
           nat_parse(*amount, arena, &in_units, error) &&
           (nat_equal(in_tokens, in_units) ||
            FAIL(error, "it disagrees with amount; keep one of the two"));
}

/* A table of several methods has a `from` column, and people fill it in for a transfer too. */
static bool fold_callers_account(Row *row, const Method *method, Arena *arena, Error *error) {
    size_t account_column =
        csv_column_index(bytes_of_text(party_name(method->caller_is)), column_names);
    size_t subaccount_column =
        csv_column_index(bytes_of_text(method_subaccount_name(method)), column_names);
    Bytes text = row->cell[account_column];
    Bytes *subaccount = &row->cell[subaccount_column];
    Account account;
    if (!text.size)
        return true;
    if (!account_parse(text, &account, error))
        return FAIL_IN(error, column_names[account_column]);
    Bytes named = bytes_of_text(hex_text(
        bytes_of(account.subaccount, account.subaccount_given ? SUBACCOUNT_BYTES : 0), arena));
    if (!text_equal_ignoring_case(row->cell[COLUMN_CALLER],
                                  bytes_of_text(principal_text(&account.owner).text)) ||
        (named.size && subaccount->size && !text_equal_ignoring_case(named, *subaccount)))
        return FAIL(error,
                    "for this method that is the caller's account, but it disagrees with caller or "
                    "%s",
                    column_names[subaccount_column]) ||
               FAIL_IN(error, column_names[account_column]);
    if (named.size)
        *subaccount = named;
    row->cell[account_column].size = 0;
    return true;
}

bool row_normalise(Row *row, const TableStyle *style, const JournalContext *context, Arena *arena,
                   Error *error) {
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (column_holds_number(column) &&
            !cell_to_integer(row->cell[column], holds_count(column) ? NULL : &style->presumed,
                             arena, &row->cell[column], error))
            return FAIL_IN(error, column_names[column]);
    const Method *method = method_find(arena_text(arena, row->cell[COLUMN_METHOD]));
    if (!method)
        return true;
    if (row->cell[COLUMN_AMOUNT_TOKENS].size &&
        !apply_amount_tokens(row, style, context, arena, error))
        return FAIL_IN(error, "amount_tokens");
    return fold_callers_account(row, method, arena, error);
}

static Node map_of(const Row *row, Column first, Column last, Arena *arena) {
    Node map = EMPTY_NODE(NODE_MAP);
    for (Column column = first; column <= last; column++)
        if (row->cell[column].size)
            node_add(arena, &map, column_names[column], BYTES_NODE(NODE_TEXT, row->cell[column]));
    return map;
}

Node row_to_entry(const Row *row, Arena *arena) {
    Node entry = map_of(row, COLUMN_ID, COLUMN_FLOOR, arena);
    Node argument = map_of(row, COLUMN_FROM, COLUMN_EXPIRES_AT, arena);
    if (argument.count)
        node_add(arena, &entry, "arg", argument);
    node_add(arena, node_add(arena, &entry, "sends", EMPTY_NODE(NODE_ARRAY)), NULL,
             map_of(row, COLUMN_ANSWERED_AT, COLUMN_REQUEST_ID, arena));
    return entry;
}
