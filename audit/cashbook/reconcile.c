/* From the book's balance to the ledger's, for each token. */
#include "audit/cashbook/steps.h"

static void start_token(CashToken *token, const Company *company) {
    token->company = company;
    FOR_EACH (movement, company->replay.books->statement.movements)
        if (!nat_equal(movement->fee, nat_of(0)))
            token->usual_fee = movement->fee;
}

static Sides matched_sides(const CashBook *book, Fees fees) {
    Sides sides = cash_sides(book, fees);
    if (book->keeping.is_batched)
        cash_match_batches(&sides);
    else
        cash_match(&sides);
    return sides;
}

/* A row is matched if all its entries are. */
static size_t count_rows(const CashEntries *rows, bool must_be_matched) {
    size_t count = 0;
    bool counts = true;
    FOR_EACH (row, *rows) {
        counts &= row->side == IN_PERIOD && (!must_be_matched || cash_is_matched(row));
        if (row + 1 == rows->items + rows->count || row[1].place != row->place) {
            count += counts;
            counts = true;
        }
    }
    return count;
}

static void try_other_fees(CashBook *book) {
    for (Fees fees = 0; fees < FEES_CHOICES && book->matched < book->row_count; fees++) {
        if (fees == book->keeping.fees)
            continue;
        Sides sides = matched_sides(book, fees);
        size_t matched = count_rows(&sides.rows, true);
        if (matched > max_u64(book->matched, book->better_matched)) {
            book->better_fees = fees;
            book->better_matched = matched;
        }
        cash_sides_free(&sides);
    }
}

/* Rows outside the period take part only as far as the ledger's movements do. */
static void drop_distant_rows(const CashBook *book, CashLinks *rows) {
    size_t kept = 0;
    FOR_EACH (row, *rows)
        if (cash_is_near_period(book, *row))
            rows->items[kept++] = *row;
    rows->count = kept;
}

static void note_pairs(Sides *sides) {
    FOR_EACH (movement, sides->movements) {
        const CashEntry *row = movement->partner;
        if (movement->side != IN_PERIOD)
            continue;
        if (cash_is_matched(movement))
            LIST_PUSH(sides->gaps, (Gap){row, signed_difference(movement->net, row->net, lasting()),
                                         movement->fee});
        else if (!row && movement->is_optional)
            LIST_PUSH(sides->gaps, (Gap){movement, .amount = movement->net});
    }
}

/* Without --round, a gap that is no fee stays unexplained. */
static void share_out(const Gap *gap) {
    CashToken *token = gap->entry->token;
    SignedNat fee = {.magnitude = gap->entry->terms & (TERM_FEE | TERM_NET) ? nat_of(0) : gap->fee};
    amount_add_signed(&token->unread_fees, fee, -1);
    if (token->precision.dropped)
        amount_add_signed(&token->rounding, signed_sum(gap->amount, fee, lasting()), 1);
}

/* The ledger's balances come from the replay, which shares no step with the matching. */
static void close_token(CashToken *token) {
    const Amount *totals = token->company->totals;
    Arena *arena = lasting();
    token->book_balance =
        signed_sum(token->book_balance, amount_value(&totals[FIGURE_OPENING], arena), arena);
    token->ledger_balance = amount_value(&totals[FIGURE_CLOSING], arena);
    SignedNat rest = signed_difference(token->ledger_balance, token->book_balance, arena);
    FOR_EACH (item, token->items)
        rest = signed_difference(rest, item->amount, arena);
    token->unexplained = signed_difference(rest, amount_value(&token->rounding, arena), arena);
}

static void list_left_over(const CashLinks *entries, CashLinks *out) {
    FOR_EACH (entry, *entries)
        if ((*entry)->side == IN_PERIOD && !cash_is_matched(*entry))
            LIST_PUSH(*out, *entry);
}

static int compare_places(const void *place, const void *row) {
    return compare_u64(*(const size_t *)place, ((const DatedRow *)row)->place);
}

static void note_movement(const CashBook *book, const CashEntry *row) {
    DatedRow *dated =
        row->side != IN_PERIOD && row->partner && row->partner != row && book->dated.count
            ? bsearch(&row->place, book->dated.items, book->dated.count, sizeof *dated,
                      compare_places)
            : NULL;
    if (dated)
        dated->has_movement = true;
}

static void skip_misdated_rows(CashBook *book, const Sides *sides) {
    FOR_EACH (row, sides->rows)
        note_movement(book, row);
    FOR_EACH (row, sides->free_rows)
        note_movement(book, *row);
    book->outside_period -= skip_misdated(&book->dated, &book->skipped);
}

void cash_book_reconcile(CashBook *book, const Company *companies) {
    for (size_t i = 0; i < book->tokens.count; i++)
        start_token(&book->tokens.items[i], &companies[i]);
    cash_settle_rows(book);
    Sides sides = matched_sides(book, book->keeping.fees);
    drop_distant_rows(book, &sides.free_rows);
    cash_explain(&sides, book->keeping.is_batched);
    cash_list_items(book, &sides);
    if (!book->keeping.is_batched)
        note_pairs(&sides);
    FOR_EACH (gap, sides.gaps)
        share_out(gap);
    FOR_EACH (row, sides.rows) {
        if (row->side != IN_PERIOD)
            continue;
        row->token->book_balance = signed_sum(row->token->book_balance, row->net, lasting());
        book->lacks_fees |= !(row->terms & (TERM_FEE | TERM_NET));
    }
    FOR_EACH (token, book->tokens)
        close_token(token);
    book->rows = sides.rows;
    book->movements = sides.movements;
    book->row_count = count_rows(&sides.rows, false);
    book->matched = count_rows(&sides.rows, true);
    list_left_over(&sides.free_rows, &book->only_in_book);
    list_left_over(&sides.free_movements, &book->only_on_ledger);
    skip_misdated_rows(book, &sides);
    cash_check_balances(book);
    try_other_fees(book);
}

size_t cash_book_item_count(const CashBook *book) {
    size_t count = 0;
    FOR_EACH (token, book->tokens)
        count += token->items.count;
    return count;
}

bool cash_token_is_unexplained(const CashToken *token) {
    return !signed_equal(token->unexplained, amount_value(&token->unread_fees, lasting()));
}

bool cash_book_disagrees(const CashBook *book) {
    FOR_EACH (token, book->tokens)
        if (token->items.count || cash_token_is_unexplained(token))
            return true;
    return book->wrong_balances.count;
}

static void add_to(Nat *sum, Nat amount) {
    *sum = nat_add(*sum, amount, lasting());
}

CashExceptions cash_book_exceptions(const CashBook *book, const Ledger *ledger) {
    CashExceptions sums = {0};
    FOR_EACH (token, book->tokens) {
        if (token->ledger != ledger)
            continue;
        SignedNat fees = amount_value(&token->unread_fees, lasting());
        add_to(&sums.effect, signed_difference(token->unexplained, fees, lasting()).magnitude);
        FOR_EACH (item, token->items) {
            add_to(&sums.effect, item->amount.magnitude);
            add_to(&sums.misposted, item->misposted);
        }
    }
    FOR_EACH (wrong, book->wrong_balances)
        if (wrong->row->token->ledger == ledger)
            add_to(&sums.in_balances,
                   signed_difference(wrong->stated, wrong->actual, lasting()).magnitude);
    return sums;
}

/* One without a date may be anywhere. */
bool cash_is_near_an_end(const CashEntry *entry) {
    Period period = entry->token->company->period;
    return !HAS(entry->time) || entry->time.value < time_plus(period.since.value, FRINGE_TIME) ||
           time_plus(entry->time.value, FRINGE_TIME) >= period.before.value;
}

bool cash_cut_off_is_open(const CashBook *book) {
    FOR_EACH (token, book->tokens)
        FOR_EACH (item, token->items)
            if ((!item->row || !item->movement) &&
                cash_is_near_an_end(item->row ? item->row : item->movement))
                return true;
    return false;
}
