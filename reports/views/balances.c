#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/tables.h"
#include "reports/views/view.h"

static const Books *books_of(const Result *result) {
    return ((const BalancesResult *)result)->books;
}

static const Skipped *skipped_of(const Result *result) {
    return &((const BalancesResult *)result)->skipped;
}

static const LedgerInfo *token_of(const Result *result) {
    return &result->ledgers.items[0].archive.info;
}

static Cell cell_of_account(const Account *account) {
    return (Cell){CELL_ACCOUNT, .account = *account};
}

static void fill_holding(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const Books *books = table->rows;
    const Holding *holding = &books_holdings(books)[row];
    double supply = amount_approximate(&books->supply);
    cells[0] = cell_of_account(&holding->account);
    cells[1] = cell_amount(amount_value(&holding->balance, arena), table->token);
    cells[2] = cell_in_tokens(cells[1]);
    cells[3] = cell_text(table->token->symbol);
    cells[5] = cell_to_sum(cells[1]);
    cells[4] = (Cell){supply > 0 ? CELL_SHARE : CELL_EMPTY,
                      .share = supply > 0 ? amount_approximate(&holding->balance) / supply : 0};
}

/* Money out has a column of its own, since a leading minus would have to be marked as text. */
static void fill_movement(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const Statement *statement = table->rows;
    Movement *end = arena_alloc(arena, sizeof *end);
    *end = (Movement){NO_BLOCK, .kind = row ? "closing_balance" : "opening_balance",
                      .balance = row ? statement->closing : statement->opening};
    const Movement *movement =
        row && row + 1 < table->row_count ? &statement->movements.items[row - 1] : end;
    SignedNat moved = {.magnitude = movement->amount.magnitude};
    *cells++ = cell_text(movement->kind);
    *cells++ = cell_number(movement->block);
    *cells++ = cell_time(movement->time);
    const Cell *amounts = cells;
    *cells++ = cell_amount(movement->amount.is_negative ? (SignedNat){0} : moved, table->token);
    *cells++ = cell_amount(movement->amount.is_negative ? moved : (SignedNat){0}, table->token);
    *cells++ = cell_amount((SignedNat){.magnitude = movement->fee}, table->token);
    *cells++ = cell_amount(movement->balance, table->token);
    *cells++ = cell_account(&movement->counterparty);
    *cells++ = cell_memo(movement->memo);
    for (size_t i = 0; i < 4; i++)
        *cells++ = cell_to_sum(amounts[i]);
    *cells =
        cell_text(movement->system_memo ? system_memo_text(movement->system_memo, arena) : NULL);
}

static Table sheet(const Result *result) {
    static const TableColumn holdings[] = {
        {"account", "Account", ROLE_WIDE},     {"balance", "Balance", ROLE_NUMBER},
        {"balance_tokens", NULL, ROLE_NUMBER}, {"symbol", NULL, ROLE_PLAIN},
        {NULL, "Of supply", ROLE_NUMBER},      {.key = "tokens"}};
    static const TableColumn movements[] = {{"kind", "Kind", ROLE_FILTER},
                                            {"block", "Block", ROLE_NUMBER},
                                            {"time", "Time", ROLE_PLAIN},
                                            {"in", "In", ROLE_NUMBER},
                                            {"out", "Out", ROLE_NUMBER},
                                            {"fee", "Fee", ROLE_NUMBER},
                                            {"balance", "Balance", ROLE_NUMBER},
                                            {"counterparty", "With", ROLE_DETAIL},
                                            {"memo", "Memo", ROLE_DETAIL},

                                            {.key = "in_tokens"},
                                            {.key = "out_tokens"},
                                            {.key = "fee_tokens"},
                                            {.key = "balance_tokens"},
                                            {"memo_decoded", "Memo says", ROLE_DETAIL}};
    const Books *books = books_of(result);
    if (!books)
        return (Table){0};
    if (books->has_statement)
        return (Table){COLUMNS(movements), books->statement.movements.count + 2,
                       fill_movement,      &books->statement,
                       token_of(result),   .name = "movements"};
    return (Table){COLUMNS(holdings), books->holdings.count, fill_holding, books,
                   token_of(result),  .name = "accounts"};
}

static void fill_allowance(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const Allowance *allowance = (const Allowance *)table->rows + row;
    cells[0] = cell_of_account(&allowance->spender);
    cells[1] = cell_amount(amount_value(&allowance->amount, arena), table->token);
    cells[2] = cell_time(allowance->expires_at);
    cells[3] = cell_of_account(&allowance->from);
}

static Cell cell_claimed(const Mismatch *mismatch) {
    if (mismatch->name)
        return cell_text(mismatch->name->text);
    return HAS(mismatch->account) ? cell_account(&mismatch->account) : cell_text("total supply");
}

static void fill_mismatch(const Table *table, size_t row, Cell *cells, Arena *arena) {
    (void)arena;
    const Mismatch *mismatch = (const Mismatch *)table->rows + row;
    cells[0] = cell_claimed(mismatch);
    cells[1] = cell_amount(mismatch->expected, table->token);
    cells[2] = cell_amount(mismatch->actual, table->token);
}

static void present_supply(Presenter *out, const SupplyCurve *curve, const LedgerInfo *token) {
    Cell(*cells)[2] = allocate(curve->count, sizeof *cells);
    double peak = 1;
    for (size_t i = 0; i < curve->count; i++)
        peak = curve->points[i].supply > peak ? curve->points[i].supply : peak;
    for (size_t i = 0; i < curve->count; i++) {
        cells[i][0] = cell_time(time_field(curve->points[i].time));
        cells[i][1] = (Cell){CELL_SHARE, .share = curve->points[i].supply / peak};
    }
    NatField top = {FIELD_PRESENT, nat_of(0)};
    Error error;
    if (!nat_parse(bytes_of_text(lasting_printf("%.0f", peak)), lasting(), &top.value, &error))
        top.state = FIELD_UNREADABLE;
    const char *caption = lasting_printf(
        "The total supply over time, sampled at %zu blocks. The scale runs from 0 to about %s.",
        curve->count, in_words(cell_nat(top, token)));
    out->table(out, &(Table){.column_count = 2,
                             .row_count = curve->count > 1 ? curve->count : 0,
                             .rows = cells,
                             .caption = caption,
                             .layout = LAYOUT_CURVE});
}

static bool has_finding(const Result *result, FindingKind kind) {
    FOR_EACH (finding, result->findings)
        if (finding->kind == kind)
            return true;
    return false;
}

/* The gravest reason not to take the figure as it is. */
static const char *reservation_in_words(const Result *result) {
    const Books *books = books_of(result);
    if (!books->is_complete)
        return ", but the replay is INCOMPLETE";
    if (has_finding(result, FINDING_MINTING_ACCOUNT_FUNDED))
        return ", but the minting account holds tokens, so the log may be misread";
    if (books->mismatches.count)
        return ", and the claimed balances differ";
    if (findings_unresolved(&result->findings))
        return ", and the ledger broke its rules";
    if (books->quirks.per_kind[PROBLEM_NOT_FUNGIBLE])
        return ", but this is a log of NFTs, which have no balances";
    return books->quirks.count ? ", but see the warnings" : "";
}

/* Accounts that the file does not list are not compared, so this speaks of the claims alone. */
static const char *claims_in_words(const Result *result) {
    const Books *books = books_of(result);
    Buffer text = {0};
    if (!result->needs_attention)
        add_clause(&text, books->compared, "claim was compared, and holds",
                   "claims were compared, and all hold");
    add_table_faults(&text, books->claims.wrong_totals.count, skipped_of(result));
    return text.size ? lasting_printf(" %s.", arena_adopt(lasting(), &text)) : "";
}

static const char *conclude(const Result *result) {
    const Books *books = books_of(result);
    const Statement *statement = &books->statement;
    const LedgerInfo *token = token_of(result);
    const char *answer =
        books->has_statement
            ? lasting_printf("The account opened at %s and closed at %s",
                             in_words(cell_amount(statement->opening, token)),
                             in_words(cell_amount(statement->closing, token)))
            : lasting_printf("The total supply is %s",
                             in_words(cell_amount(amount_value(&books->supply, lasting()), token)));
    return lasting_printf("%s%s.%s%s", answer, reservation_in_words(result),
                          claims_in_words(result), ignored_rows_in_words(skipped_of(result)));
}

static void present_statement_totals(Presenter *out, const Statement *statement,
                                     const LedgerInfo *token) {
    Nat in = nat_of(0);
    Nat paid = nat_of(0);
    Nat fees = nat_of(0);
    FOR_EACH (movement, statement->movements) {
        Nat *sum = movement->amount.is_negative ? &paid : &in;
        *sum = nat_add(*sum, movement->amount.magnitude, lasting());
        fees = nat_add(fees, movement->fee, lasting());
    }
    show(out, "Opening", cell_amount(statement->opening, token));
    show(out, "Total in", cell_amount((SignedNat){.magnitude = in}, token));
    show(out, "Total out", cell_amount((SignedNat){.magnitude = paid}, token));
    show(out, "Total fees", cell_amount((SignedNat){.magnitude = fees}, token));
    show(out, "Closing", cell_amount(statement->closing, token));
}

static void present(const Result *result, Presenter *out) {
    static const TableColumn mismatches[] = {{NULL, "Account", ROLE_WIDE},
                                             {NULL, "Claimed", ROLE_NUMBER},
                                             {NULL, "By the log", ROLE_NUMBER}};
    static const TableColumn allowances[] = {{NULL, "Spender", ROLE_WIDE},
                                             {NULL, "May spend", ROLE_NUMBER},
                                             {NULL, "Until", ROLE_PLAIN},
                                             {NULL, "From", ROLE_DETAIL}};
    const Books *books = books_of(result);
    const LedgerInfo *token = token_of(result);
    if (!books)
        return;
    if (books->has_statement) {
        show(out, "Account", cell_of_account(&books->statement.account));
        show(out, "From",
             HAS(books->statement.since) ? cell_time(books->statement.since)
                                         : cell_text("the start of the ledger"));
    }
    SAY(out, "As of", "%s, after %" PRIu64 " block%s", time_text(books->as_of.value).text,
        books->blocks, plural(books->blocks));
    if (books->has_statement)
        present_statement_totals(out, &books->statement, token);
    if (HAS(books->claims.log_length))
        SAY(out, "Claims",
            "each holds if it was right at any length of the log from %" PRIu64 " on",
            books->claims.log_length.value);
    present_reading(out, skipped_of(result));
    present_problems(out, &(Problems){0}, &books->quirks);
    if (books->compared)
        SECTION(out, "Claims: %zu of %zu differ", books->mismatches.count, books->compared);
    out->table(out, &(Table){COLUMNS(mismatches), books->mismatches.count, fill_mismatch,
                             books->mismatches.items, token, .name = "differences"});
    present_wrong_totals(out, NULL, &books->claims);
    present_unchecked(out, skipped_of(result));
    present_findings(out, result);
    Table rows = sheet(result);
    if (books->has_statement) {
        SECTION(out, "Statement: %zu movement%s", books->statement.movements.count,
                plural(books->statement.movements.count));
    } else {
        SECTION(out, "Balances: %zu", books->holdings.count);
        present_supply(out, &books->curve, token);
    }
    out->table(out, &rows);
    SECTION(out, "Allowances: %zu", books->allowances.count);
    out->table(out, &(Table){COLUMNS(allowances), books->allowances.count, fill_allowance,
                             books->allowances.rows, token, .name = "approvals"});
}

static void check(const Result *result, Checklist *list) {
    const Books *books = books_of(result);
    if (!books)
        return;
    check_findings(list, &result->findings);
    check_add(list, "balances", "replay", books->is_complete,
              books->is_complete ? "complete" : "incomplete",
              lasting_printf("the total supply after %" PRIu64 " blocks is %s", books->blocks,
                             signed_text(amount_value(&books->supply, lasting()), lasting())));
    FOR_EACH (mismatch, books->mismatches)
        check_add(list, "balances",
                  HAS(mismatch->account) || mismatch->name ? in_words(cell_claimed(mismatch))
                                                           : "total_supply",
                  false, "difference",
                  lasting_printf("claimed %s, but the log gives %s",
                                 signed_text(mismatch->expected, lasting()),
                                 signed_text(mismatch->actual, lasting())));
    check_wrong_totals(list, "balances", &books->claims);
    check_skipped(list, "balances", skipped_of(result));
}

const View balances_view = {
    &balances_command,         conclude, "There are no balances.", present, sheet, .check = check,
    .json = json_books_section};
