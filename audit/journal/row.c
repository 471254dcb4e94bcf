#include "audit/journal/row.h"

#include "decoders/value/fields.h"
#include "decoders/value/hex.h"
#include "decoders/value/text.h"

const char *const column_names[] = {"id",
                                    "method",
                                    "ledger",
                                    "caller",
                                    "key",
                                    "recovers",
                                    "arg_hex",
                                    "floor",
                                    "from",
                                    "to",
                                    "spender",
                                    "from_subaccount",
                                    "spender_subaccount",
                                    "memo",
                                    "memo_text",
                                    "amount",
                                    "fee",
                                    "expected_allowance",
                                    "created_at_time",
                                    "expires_at",
                                    "answered_at",
                                    "ingress_expiry",
                                    "block",
                                    "outcome",
                                    "request_id",
                                    "attempts",
                                    "amount_tokens",
                                    NULL};

_Static_assert(COUNT_OF(column_names) == COLUMN_COUNT + 1, "one name for each column");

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
    if (!context->find_decimals(context->ledgers, &ledger, &decimals))
        return amount->size ||
               FAIL(error, DECIMALS_UNKNOWN
                    "; add a ledger.json with them to the archive, or give amount in base units");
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
static bool fold_callers_account(Row *row, Column account_column, Column subaccount_column,
                                 Arena *arena, Error *error) {
    Bytes text = row->cell[account_column];
    Bytes *subaccount = &row->cell[subaccount_column];
    Account account;
    if (!text.size)
        return true;
    if (!account_parse(text, &account, error))
        return FAIL_AT(error, "%s", column_names[account_column]);
    PrincipalText owner = principal_text(&account.owner);
    Buffer digits = {0};
    hex_append(&digits,
               bytes_of(account.subaccount, account.subaccount_given ? SUBACCOUNT_BYTES : 0));
    Bytes named = bytes_of_text(arena_adopt(arena, &digits));
    if (!text_equal_ignoring_case(row->cell[COLUMN_CALLER], bytes_of_text(owner.text)) ||
        (named.size && subaccount->size && !text_equal_ignoring_case(named, *subaccount)))
        return FAIL(
            error,
            "%s: for this method that is the caller's account, but it disagrees with caller or %s",
            column_names[account_column], column_names[subaccount_column]);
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
            return FAIL_AT(error, "%s", column_names[column]);
    Method method = method_from_name(arena_text(arena, row->cell[COLUMN_METHOD]));
    if (method == METHOD_UNMAPPED)
        return true;
    if (row->cell[COLUMN_AMOUNT_TOKENS].size &&
        !apply_amount_tokens(row, style, context, arena, error))
        return FAIL_AT(error, "amount_tokens");
    return method == METHOD_TRANSFER_FROM
               ? fold_callers_account(row, COLUMN_SPENDER, COLUMN_SPENDER_SUBACCOUNT, arena, error)
               : fold_callers_account(row, COLUMN_FROM, COLUMN_FROM_SUBACCOUNT, arena, error);
}

static bool build_fields(Builder *builder, const Row *row, Column first, Column last) {
    for (Column column = first; column <= last; column++)
        if (row->cell[column].size &&
            !builder_field(builder, column_names[column], NODE_TEXT, row->cell[column]))
            return false;
    return true;
}

bool row_to_entry(const Row *row, Arena *arena, Node **entry, Error *error) {
    bool has_argument = false;
    for (Column column = COLUMN_FROM; column <= COLUMN_EXPIRES_AT; column++)
        has_argument |= row->cell[column].size > 0;
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    if (!builder_open(&builder, NODE_MAP) || !build_fields(&builder, row, COLUMN_ID, COLUMN_FLOOR))
        return false;
    if (has_argument &&
        !(builder_name(&builder, BYTES("arg")) && builder_open(&builder, NODE_MAP) &&
          build_fields(&builder, row, COLUMN_FROM, COLUMN_EXPIRES_AT) && builder_close(&builder)))
        return false;
    if (!builder_name(&builder, BYTES("sends")) || !builder_open(&builder, NODE_ARRAY) ||
        !builder_open(&builder, NODE_MAP) ||
        !build_fields(&builder, row, COLUMN_ANSWERED_AT, COLUMN_REQUEST_ID))
        return false;
    while (builder.depth)
        if (!builder_close(&builder))
            return false;
    *entry = builder.root;
    return true;
}
