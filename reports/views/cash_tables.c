/* The reconciliation of the cash book, and the tables behind it. */
#include "decoders/value/text.h"
#include "reports/views/cash_book.h"

static const LedgerInfo *unit_of(const CashToken *token) {
    return &token->ledger->archive.info;
}

static Cell cell_party(const CashParty *party) {
    if (party->address)
        return (Cell){CELL_ACCOUNT, .account = *party->address};
    return cell_text(party->name ? party->name->text : NULL);
}

/* The client's own words: its narrative, or else the memo that its row gives. */
static Cell cell_narrative(const CashEntry *entry) {
    if (entry->narrative || !entry->place || !entry->memo.size)
        return cell_text(entry->narrative);
    return cell_memo((BytesField){FIELD_PRESENT, entry->memo});
}

static const char *party_in_words(const CashParty *party, Arena *arena) {
    if (party->name)
        return party->name->text;
    return party->address ? arena_printf(arena, "%s", account_text(party->address).text) : "nobody";
}

/* As the book's own calendar shows it. */
static const char *day_in_words(const CashEntry *entry, Arena *arena) {
    return HAS(entry->time) ? arena_printf(arena, "%.10s", time_text(entry->day * DAY).text) : NULL;
}

static Cell cell_of_block(const CashEntry *movement, Arena *arena) {
    if (!movement)
        return (Cell){0};
    const Hash *hash = cash_block_hash(movement);
    return hash ? cell_code(hex_text(hash_bytes(hash), arena)) : cell_number(movement->block);
}

const char *movement_in_words(const CashEntry *movement, Arena *arena) {
    if (!movement->source)
        return arena_printf(arena, "the movements of %s", day_in_words(movement, arena));
    return arena_printf(arena, "block %s", cell_for_sheets(cell_of_block(movement, arena), arena));
}

static const char *figures_in_words(const CashEntry *entry, unsigned terms, Arena *arena) {
    const LedgerInfo *unit = unit_of(entry->token);
    const char *figure =
        cell_for_people(cell_amount(terms & TERM_AMOUNT ? entry->amount : entry->net, unit), arena);
    if (!(terms & TERM_FEE))
        return figure;
    return arena_printf(
        arena, "%s with a fee of %s", figure,
        cell_for_people(cell_amount((SignedNat){.magnitude = entry->fee}, unit), arena));
}

static const char *contrast(const char *lead, const char *booked, const char *actual,
                            Arena *arena) {
    return arena_printf(arena, "%s: the book has %s, the ledger %s", lead,
                        booked ? booked : "no date", actual ? actual : "no date");
}

const char *item_in_words(const CashItem *item, Arena *arena) {
    const CashEntry *row = item->row;
    const CashEntry *movement = item->movement;
    if (!row && cash_system_memo(movement))
        return arena_printf(arena, "Not booked: %s",
                            system_memo_text(cash_system_memo(movement), arena));
    if (!row)
        return "Not booked";
    if (item->kind == ITEM_BOOKED_TWICE)
        return row->twin && row->twin->place
                   ? arena_printf(arena, "Booked twice: it repeats line %" PRIu64, row->twin->line)
                   : "Booked twice";
    if (!movement)
        return item->kind == ITEM_AMOUNT_DIFFERS ? "The day's sum differs" : "Not on the ledger";
    if (item->kind == ITEM_COUNTERPARTY_DIFFERS)
        return contrast("The counterparty differs", party_in_words(&row->counterparty, arena),
                        party_in_words(&movement->counterparty, arena), arena);
    if (item->kind == ITEM_ACCOUNT_DIFFERS)
        return contrast("The account differs", party_in_words(&row->account, arena),
                        party_in_words(&movement->account, arena), arena);
    unsigned terms = (row->terms & TERM_AMOUNT) | cash_differences(row, movement);
    if (item->kind == ITEM_AMOUNT_DIFFERS)
        return contrast("The amount differs", figures_in_words(row, terms, arena),
                        figures_in_words(movement, terms, arena), arena);
    return contrast(item->kind == ITEM_CUT_OFF ? "Cut-off" : "The date differs",
                    day_in_words(row, arena), day_in_words(movement, arena), arena);
}

const char *wrong_balance_in_words(const WrongBalance *wrong) {
    if (wrong->is_running)
        return "It does not follow from the rows before it";
    return wrong->figure == FIGURE_OPENING ? "The opening balance is not the ledger's"
                                           : "The closing balance is not the ledger's";
}

static void fill_statement(const Table *table, size_t index, Cell *cells, Arena *arena) {
    const CashToken *token = (const CashToken *)table->rows + index;
    SignedNat items = {0};
    FOR_EACH (item, token->items)
        items = signed_sum(items, item->amount, arena);
    *cells++ = cell_token(token->ledger);
    *cells++ = cell_amount(token->book_balance, unit_of(token));
    *cells++ = cell_amount(items, unit_of(token));
    *cells++ = token->precision.dropped
                   ? cell_amount(amount_value(&token->rounding, arena), unit_of(token))
                   : (Cell){0};
    *cells++ = cell_amount(token->ledger_balance, unit_of(token));
    *cells++ = cell_amount(token->unexplained, unit_of(token));
    *cells = cell_text(amount_is_zero(&token->unread_fees) || cash_token_is_unexplained(token)
                           ? NULL
                           : "That is the fees, which were not compared");
}

static void fill_item(const Table *table, size_t index, Cell *cells, Arena *arena) {
    const CashItem *item = (const CashItem *)table->rows + index;
    const CashEntry *entry = item->row ? item->row : item->movement;
    *cells++ = cell_token(entry->token->ledger);
    *cells++ = cell_number(item->row ? item->row->line : NO_BLOCK);
    *cells++ = cell_of_block(item->movement, arena);
    *cells++ = cell_text(day_in_words(entry, arena));
    *cells++ = cell_amount(item->amount, unit_of(entry->token));
    *cells++ = cell_text(item_in_words(item, arena));
    *cells++ = cell_party(&entry->account);
    *cells++ = cell_party(&entry->counterparty);
    *cells = cell_narrative(entry);
}

static void fill_wrong_balance(const Table *table, size_t index, Cell *cells, Arena *arena) {
    (void)arena;
    const WrongBalance *wrong = (const WrongBalance *)table->rows + index;
    const CashToken *token = wrong->row->token;
    *cells++ = cell_token(token->ledger);
    *cells++ = cell_number(wrong->row->line);
    *cells++ = cell_amount(wrong->stated, unit_of(token));
    *cells++ = cell_amount(wrong->actual, unit_of(token));
    *cells++ = cell_text(wrong_balance_in_words(wrong));
    *cells = cell_party(&wrong->row->account);
}

void present_reconciliation(Presenter *out, const CashBook *book) {
    static const TableColumn statement[] = {{NULL, "Token", ROLE_TOKEN},
                                            {NULL, "Book balance", ROLE_NUMBER},
                                            {NULL, "Items", ROLE_NUMBER},
                                            {NULL, "Rounding", ROLE_NUMBER},
                                            {NULL, "Ledger balance", ROLE_NUMBER},
                                            {NULL, "Unexplained", ROLE_NUMBER},
                                            {NULL, "Note", ROLE_DETAIL}};
    static const TableColumn items[] = {{NULL, "Token", ROLE_TOKEN},
                                        {NULL, "Line", ROLE_NUMBER},
                                        {NULL, "Block", ROLE_NUMBER},
                                        {NULL, "Date", ROLE_PLAIN},
                                        {NULL, "Ledger less book", ROLE_NUMBER},
                                        {NULL, "What", ROLE_DETAIL},
                                        {NULL, "Account", ROLE_DETAIL},
                                        {NULL, "With", ROLE_DETAIL},
                                        {NULL, "Narrative", ROLE_DETAIL}};
    static const TableColumn balances[] = {
        {NULL, "Token", ROLE_TOKEN},    {NULL, "Line", ROLE_NUMBER},
        {NULL, "It says", ROLE_NUMBER}, {NULL, "It should say", ROLE_NUMBER},
        {NULL, "What", ROLE_DETAIL},    {NULL, "Account", ROLE_DETAIL}};
    LIST(CashItem) all = {0};
    if (!book->skipped.path)
        return;
    FOR_EACH (token, book->tokens)
        LIST_APPEND(all, token->items);
    SECTION(out, "Reconciliation: book balance + items + rounding = ledger balance");
    out->table(out, &(Table){COLUMNS(statement), book->tokens.count, fill_statement,
                             book->tokens.items, .name = "reconciliation"});
    if (all.count)
        SECTION(out, "Reconciling items: %zu", all.count);
    out->table(out, &(Table){COLUMNS(items), all.count, fill_item, all.items, .name = "items"});
    if (book->wrong_balances.count)
        SECTION(out, "Wrong balances in the cash book: %zu", book->wrong_balances.count);
    out->table(out, &(Table){COLUMNS(balances), book->wrong_balances.count, fill_wrong_balance,
                             book->wrong_balances.items, .name = "wrong-balances"});
}

static void fill_match(const Table *table, size_t index, Cell *cells, Arena *arena) {
    const CashEntry *row = ((CashEntry *const *)table->rows)[index];
    /* Only a row that may be some days out, or has no date, stands for one movement. */
    bool is_a_sum = row->terms & ~row->loose & TERM_DATE;
    const CashEntry *shown = is_a_sum ? row : row->partner;
    *cells++ = cell_token(row->token->ledger);
    *cells++ = cell_number(row->line);
    *cells++ = cell_of_block(is_a_sum ? NULL : shown, arena);
    *cells++ = cell_text(day_in_words(HAS(row->time) ? row : shown, arena));
    *cells++ = cell_amount(row->net, unit_of(row->token));
    *cells++ = cell_party(&shown->account);
    *cells++ = cell_party(&shown->counterparty);
    *cells = cell_narrative(row);
}

void present_matches(Presenter *out, const CashBook *book) {
    static const TableColumn columns[] = {
        {NULL, "Token", ROLE_TOKEN}, {NULL, "Line", ROLE_NUMBER},   {NULL, "Block", ROLE_NUMBER},
        {NULL, "Date", ROLE_PLAIN},  {NULL, "Booked", ROLE_NUMBER}, {NULL, "Account", ROLE_PLAIN},
        {NULL, "With", ROLE_PLAIN},  {NULL, "Narrative", ROLE_WIDE}};
    CashLinks rows = {0};
    if (!is_document(out) || !book->matched)
        return;
    FOR_EACH (row, book->rows)
        if (row->side == IN_PERIOD && cash_is_matched(row))
            LIST_PUSH(rows, row);
    start_part(out, "Matches");
    SECTION(out, "Rows of the cash book that match the ledger: %zu", book->matched);
    out->table(out, &(Table){COLUMNS(columns), rows.count, fill_match, (const void *)rows.items,
                             .name = "matches"});
}

static Cell cell_booking(const CashEntry *movement) {
    if (movement->kind == ITEM_CUT_OFF)
        return cell_state("wrong period", TONE_BAD);
    if (movement->partner)
        return cell_state("right period", TONE_GOOD);
    return movement->side == IN_PERIOD ? cell_state("see the items", TONE_BAD)
                                       : cell_state("not in this book", TONE_NEUTRAL);
}

static void fill_cut_off(const Table *table, size_t index, Cell *cells, Arena *arena) {
    static const char *const sides[] = {"before", "within", "after"};
    const CashEntry *movement = ((CashEntry *const *)table->rows)[index];
    const CashEntry *row = movement->partner;
    *cells++ = cell_token(movement->token->ledger);
    *cells++ = cell_of_block(movement, arena);
    *cells++ = cell_text(day_in_words(movement, arena));
    *cells++ = cell_text(sides[movement->side - BEFORE_PERIOD]);
    *cells++ = cell_amount(movement->net, unit_of(movement->token));
    *cells++ = cell_number(row ? row->line : NO_BLOCK);
    *cells++ = cell_text(row ? day_in_words(row, arena) : NULL);
    *cells++ = cell_booking(movement);
    *cells = cell_party(&movement->account);
}

void present_cut_off(Presenter *out, const CashBook *book) {
    static const TableColumn columns[] = {
        {NULL, "Token", ROLE_TOKEN},         {NULL, "Block", ROLE_NUMBER},
        {NULL, "On the ledger", ROLE_PLAIN}, {NULL, "Period", ROLE_FILTER},
        {NULL, "Amount", ROLE_NUMBER},       {NULL, "Line", ROLE_NUMBER},
        {NULL, "Booked on", ROLE_PLAIN},     {NULL, "Booked in", ROLE_FILTER},
        {NULL, "Account", ROLE_PLAIN}};
    CashLinks movements = {0};
    if (!is_document(out) || !book->skipped.path)
        return;
    FOR_EACH (movement, book->movements)
        if (cash_is_near_an_end(movement) && (movement->partner || !movement->is_optional))
            LIST_PUSH(movements, movement);
    start_part(out, "Cut-off");
    SECTION(out, "Cut-off: movements within 7 days of either end of the period: %zu",
            movements.count);
    out->table(out, &(Table){COLUMNS(columns), movements.count, fill_cut_off,
                             (const void *)movements.items, .name = "cut-off"});
}
