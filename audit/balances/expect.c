/* Comparing the replayed books with what somebody claims. */
#include "audit/balances/books.h"
#include "audit/journal/row.h"
#include "decoders/dump/syntax.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

typedef struct {
    Books *books;
    RowSet listed;
    Arena scratch;
} Comparison;

static bool compare(Comparison *comparison, AccountField account, const Node *claim, Error *error) {
    Books *books = comparison->books;
    Arena *scratch = &comparison->scratch;
    Mismatch mismatch = {.account = account};
    size_t listed = comparison->listed.count;
    if (!read_nat(claim, scratch, &mismatch.expected, error))
        return FAIL_AT(error, HAS(account) ? "balance" : "total_supply");
    if (HAS(account))
        row_set_obtain(&comparison->listed, &account.value);
    if (HAS(account) && comparison->listed.count == listed)
        return FAIL(error, "this account is listed twice; keep one");
    books->compared++;
    mismatch.actual = HAS(account) ? books_balance(books, &account.value, scratch)
                                   : amount_value(&books->supply, scratch);
    if (!mismatch.actual.is_negative && nat_equal(mismatch.actual.magnitude, mismatch.expected))
        return true;
    mismatch.expected = nat_copy(lasting(), mismatch.expected);
    mismatch.actual.magnitude = nat_copy(lasting(), mismatch.actual.magnitude);
    LIST_PUSH(books->mismatches, mismatch);
    return true;
}

/* {account, balance}, or {owner, subaccount, balance}. */
static bool compare_entry(Comparison *comparison, const Node *entry, Error *error) {
    const Node *named = node_field(entry, "account");
    AccountField account = {.state = FIELD_PRESENT};
    arena_clear(&comparison->scratch);
    if (!read_account(named ? named : node_field(entry, "owner"), &comparison->scratch,
                      &account.value, error))
        return FAIL_AT(error, named ? "account" : "owner");
    if (!read_subaccount(node_field(entry, "subaccount"), &comparison->scratch, &account.value,
                         error))
        return FAIL_AT(error, "subaccount");
    return compare(comparison, account, node_field(entry, "balance"), error);
}

static bool take_json(void *context, Node *node, const Node *holder, uint64_t place, Error *error) {
    (void)place;
    Comparison *comparison = context;
    const Node *supply = optional_value(node_field(node, "total_supply"));
    const Node *balances = node_field(node, "balances");
    if (holder || (!supply && !balances && node_field(node, "balance")))
        return compare_entry(comparison, node, error);
    if (balances && balances->kind != NODE_MAP && balances->kind != NODE_ARRAY)
        return FAIL_EXPECTED(error, "balances as a list, or as an object by account", balances);
    for (const Node *claim = node_is(balances, NODE_MAP) ? balances->first : NULL; claim;
         claim = claim->next) {
        AccountField account = {.state = FIELD_PRESENT};
        if (!account_parse(claim->label.name, &account.value, error) ||
            !compare(comparison, account, claim, error))
            return FAIL_AT(error, "balances: %.*s", QUOTED(claim->label.name));
    }
    return !supply || compare(comparison, (AccountField){0}, supply, error);
}

enum {
    CLAIM_ACCOUNT,
    CLAIM_BALANCE,
    CLAIM_OWNER,
    CLAIM_SUBACCOUNT,
    CLAIM_COLUMNS
};
static const char *const claim_columns[] = {"account", "balance", "owner", "subaccount", NULL};

static bool compare_row(Comparison *comparison, const CsvRow *header, const CsvRow *row,
                        const NumberStyle *style, Arena *arena, Error *error) {
    static const char *const totals[] = {"total_supply", NULL};
    Node entry = EMPTY_NODE(NODE_MAP);
    bool is_total = false;
    if (row->count > header->count)
        return FAIL(error, "the row has more cells than the header; put a cell that holds the "
                           "separator in quotes");
    for (size_t i = 0; i < row->count; i++) {
        size_t column = csv_column_index(header->cells[i], claim_columns);
        Bytes cell = cell_clean(row->cells[i], COLUMN_AMOUNT);
        is_total |= csv_column_index(cell, totals) == 0;
        if (column == CLAIM_BALANCE && !cell_to_integer(cell, style, arena, &cell, error))
            return FAIL_AT(error, "balance");
        if (column < CLAIM_COLUMNS && cell.size && !node_field(&entry, claim_columns[column]))
            node_add(arena, &entry, claim_columns[column], BYTES_NODE(NODE_TEXT, cell));
    }
    return is_total ? compare(comparison, (AccountField){0}, node_field(&entry, "balance"), error)
                    : compare_entry(comparison, &entry, error);
}

static bool compare_table(Comparison *comparison, Input *input, Arena *arena, Error *error) {
    CsvTable table = {0};
    NumberStyle style = {0};
    bool ok = csv_read_table(input, claim_columns, 2, &table, error);
    FOR_EACH (row, table.rows)
        for (size_t i = 0; i < min_size(row->count, table.rows.items[0].count); i++)
            if (csv_column_index(table.rows.items[0].cells[i], claim_columns) == CLAIM_BALANCE)
                number_style_learn(&style, text_trim(row->cells[i]));
    style.point_is_decimal |= table.separator == ',' && !style.comma_is_decimal;
    for (size_t i = 1; ok && i < table.rows.count; i++) {
        arena_clear(arena);
        ok =
            compare_row(comparison, table.rows.items, &table.rows.items[i], &style, arena, error) ||
            FAIL_AT(error, "line %" PRIu64, table.rows.items[i].line);
    }
    csv_table_free(&table);
    return ok;
}

bool books_compare(Books *books, Files *files, const char *path, Error *error) {
    Comparison comparison = {
        books, .listed = {.key_size = ACCOUNT_KEY_BYTES, .row_size = ACCOUNT_KEY_BYTES}};
    Arena arena = {0};
    Builder builder;
    Input input;
    books->has_expectations = true;
    builder_init(&builder, &arena, &(NodeSink){take_json, &comparison, "balances", NULL}, error);
    bool ok =
        files_open_text(files, path, syntax_is_table, NULL, &input, error) &&
        (syntax_is_table(input.window) ? compare_table(&comparison, &input, &arena, error)
                                       : json_read_sequence(&input, &builder)) &&
        (books->compared || FAIL(error, "it claims nothing; expected total_supply or balances"));
    input_close(&input);
    row_set_clear(&comparison.listed);
    return ok || FAIL_AT(error, "%s", path);
}
