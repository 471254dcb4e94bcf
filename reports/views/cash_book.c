#include "reports/views/cash_book.h"

#include "decoders/value/text.h"
#include "reports/views/tables.h"

void add_cash_verdict(Buffer *text, const CashBook *book) {
    add_clause(text, book->only_in_book.count, "row is only in the cash book",
               "rows are only in the cash book");
    add_clause(text, book->only_on_ledger.count, "movement is not booked",
               "movements are not booked");
}

void add_cash_limits(Buffer *text, const CashBook *book) {
    if (book->skipped.path && !book->rows.count && !book->skipped.unchecked.count)
        buffer_printf(text, " The cash book has no row of these tokens in the period.");
    else if (book->outside_period)
        buffer_printf(text, " %zu row%s outside the period.", book->outside_period,
                      book->outside_period == 1 ? " is dated" : "s are dated");
    if (book->without_fees)
        buffer_printf(text, " Fees were not compared, since no column of them was read.");
    if (book->without_blocks)
        buffer_printf(text, " Block numbers were not compared, since the archive has none.");
}

void present_cash_reading(Presenter *out, const CashBook *book) {
    if (book->skipped.path)
        SAY(out, "Cash book", "%zu of %zu rows of %s matched%s", book->matched, book->rows.count,
            book->skipped.path,
            book->outside_period
                ? lasting_printf("; %zu more are dated outside the period", book->outside_period)
                : "");
}

static const char *block_in_words(const CashLine *movement, Arena *arena) {
    return movement->hash ? arena_printf(arena, "block %s", hash_text(movement->hash).text)
                          : arena_printf(arena, "block %" PRIu64, movement->block);
}

static const char *nearest_in_words(const CashLine *line, Arena *arena) {
    const CashLine *other = line->nearest;
    if (!other)
        return "none";
    const CashLine *row = line->line ? line : other;
    unsigned differing = cash_differences(row, line->line ? other : line);
    const char *place = line->line ? block_in_words(other, arena)
                                   : arena_printf(arena, "line %" PRIu64, other->line);
    const char *amount =
        cell_for_people(cell_amount(row->terms & TERM_AMOUNT ? other->amount : other->net,
                                    &line->ledger->archive.info),
                        arena);
    return arena_printf(
        arena, "%s%s%s%s", place,
        differing
            ? arena_printf(arena, ", which differs in %s", cash_terms_in_words(differing, arena))
            : "",
        differing & (TERM_AMOUNT | TERM_NET) ? arena_printf(arena, " (it has %s)", amount) : "",
        other->match ? arena_printf(arena, ", already matched by line %" PRIu64, other->match->line)
                     : "");
}

static void fill_cash_line(const CashLine *line, Cell *cells, Arena *arena) {
    const LedgerInfo *token = &line->ledger->archive.info;
    *cells++ = cell_number(line->line ? line->line : line->match ? line->match->line : NO_BLOCK);
    *cells++ = cell_token(line->ledger);
    *cells++ =
        line->hash ? cell_code(hex_text(hash_bytes(line->hash), arena)) : cell_number(line->block);
    *cells++ = cell_time(line->time);
    *cells++ = line->terms & (TERM_AMOUNT | TERM_NET)
                   ? cell_amount(line->terms & TERM_AMOUNT ? line->amount : line->net, token)
                   : (Cell){0};
    *cells++ = cell_nat(
        (NatField){line->terms & TERM_FEE && !nat_equal(line->fee, nat_of(0)), line->fee}, token);
    *cells++ = cell_text(line->match ? NULL : nearest_in_words(line, arena));
    *cells++ = cell_account(&line->account);
    *cells++ = cell_account(&line->counterparty);
    *cells = cell_memo((BytesField){line->memo.size > 0, line->memo});
}

static void fill_left_over(const Table *table, size_t row, Cell *cells, Arena *arena) {
    fill_cash_line(((CashLine *const *)table->rows)[row], cells, arena);
}

void present_reconciliation(Presenter *out, const CashBook *book) {
    static const TableColumn columns[] = {
        {NULL, "Line", ROLE_NUMBER},         {NULL, "Token", ROLE_TOKEN},
        {NULL, "Block", ROLE_NUMBER},        {NULL, "Date", ROLE_PLAIN},
        {NULL, "Amount", ROLE_NUMBER},       {NULL, "Fee", ROLE_NUMBER},
        {NULL, "Nearest miss", ROLE_DETAIL}, {NULL, "Account", ROLE_DETAIL},
        {NULL, "With", ROLE_DETAIL},         {NULL, "Memo", ROLE_DETAIL}};
    if (book->only_in_book.count)
        SECTION(out, "Only in the cash book: %zu", book->only_in_book.count);
    out->table(out, &(Table){COLUMNS(columns), book->only_in_book.count, fill_left_over,
                             (const void *)book->only_in_book.items, .name = "only-in-book"});
    if (book->only_on_ledger.count)
        SECTION(out, "Only on the ledger: %zu", book->only_on_ledger.count);
    out->table(out, &(Table){COLUMNS(columns), book->only_on_ledger.count, fill_left_over,
                             (const void *)book->only_on_ledger.items, .name = "only-on-ledger"});
}

void check_cash_book(Checklist *list, const CashBook *book) {
    FOR_EACH (row, book->only_in_book)
        check_add(list, "cash_book", lasting_printf("line %" PRIu64, (*row)->line), false,
                  "only_in_book",
                  lasting_printf("only in the cash book; nearest miss: %s",
                                 nearest_in_words(*row, lasting())));
    FOR_EACH (movement, book->only_on_ledger)
        check_add(
            list, "cash_book",
            lasting_printf("%s %s", in_words(cell_token((*movement)->ledger)),
                           block_in_words(*movement, lasting())),
            false, "only_on_ledger",
            lasting_printf("not booked; nearest miss: %s", nearest_in_words(*movement, lasting())));
}
