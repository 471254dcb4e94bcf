/* The balances that a book states, footed for each account and token, and held against the ledger
 * at both ends of the period. */
#include "audit/cashbook/steps.h"

#define ALL_ACCOUNTS 0 /* the key of a row that names none */

typedef enum {
    STEP_OPENING,
    STEP_ROW,
    STEP_CLOSING
} StepKind;

typedef struct {
    const CashEntry *row;
    StepKind kind;
    bool states_balance; /* a row with two sides does so only after both */
} Step;

typedef struct {
    const CashToken *token;
    uint64_t account; /* its key, or ALL_ACCOUNTS */
    LIST(Step) steps; /* in the book's order */
    size_t stated;
} Series;

typedef LIST(WrongBalance) WrongBalances;

/* All the book's balances, with a running balance taken as its account's, or as that of all. */
typedef struct {
    bool runs_over_accounts;
    RowSet series;
    WrongBalances wrong;
    size_t checked;
    LIST(uint64_t) shared; /* lines on which nothing says whose balance it is */
} Reading;

/* One walk along a series, from its oldest row to its newest. */
typedef struct {
    SignedNat ledger[2]; /* the opening and the closing balance */
    size_t rows_left;    /* in the period */
    size_t figures;      /* all that have gone into the balance */
    bool has_opened;
    bool has_passed_end;
    const CashEntry *last_stated;
    SignedNat balance;
    uint64_t figures_since; /* that were added since it was last stated */
    bool follows_a_slip;
    SignedNat without_slip; /* the balance, if that was the only one wrong */
    WrongBalances wrong;
} Walk;

static int compare_accounts(const void *a, const void *b) {
    return memcmp(a, b, ACCOUNT_KEY_BYTES);
}

static SignedNat on_ledger(const CashBook *book, const Series *series, Figure figure) {
    const CashEntry *row = series->steps.items[0].row;
    const Company *company = row->token->company;
    const RollRow *accounts = company_rows(company);
    Amount sum = {0};
    if (series->account == ALL_ACCOUNTS)
        return amount_value(&company->totals[figure], lasting());
    if (row->account.address && company->rows.count) {
        const RollRow *own = bsearch(row->account.address, accounts, company->rows.count,
                                     sizeof *accounts, compare_accounts);
        return own ? amount_value(&own->figures[figure], lasting()) : (SignedNat){0};
    }
    for (size_t i = 0; i < company->rows.count; i++)
        if (register_covers(book->names, row->account.name, &accounts[i].account))
            amount_add_signed(&sum, amount_value(&accounts[i].figures[figure], lasting()), 1);
    return amount_value(&sum, lasting());
}

static void open_period(Walk *walk) {
    const CashEntry *stated = walk->last_stated;
    if (walk->has_opened)
        return;
    walk->has_opened = true;
    if (!stated)
        walk->balance = walk->ledger[0];
    else if (!rounding_hides(&stated->token->precision, walk->balance, walk->ledger[0],
                             walk->figures + 1))
        LIST_PUSH(walk->wrong,
                  (WrongBalance){stated, FIGURE_OPENING, false, walk->balance, walk->ledger[0]});
}

/* Movements that round to nothing have no rows, but are in a balance that was rounded afresh. */
static bool is_the_ledgers(const CashEntry *row) {
    const Movement *movement = cash_is_matched(row) ? row->partner->source : NULL;
    return movement && row->token->precision.dropped &&
           rounding_hides(&row->token->precision, *row->balance, movement->balance, 1);
}

/* One balance that is mistyped is one difference, whether or not the next ones build on it. */
static void foot(Walk *walk, const CashEntry *row, bool counts) {
    const Rounding *precision = &row->token->precision;
    uint64_t figures = walk->figures_since + 2;
    bool is_wrong = counts && !rounding_hides(precision, *row->balance, walk->balance, figures) &&
                    !(walk->follows_a_slip &&
                      rounding_hides(precision, *row->balance, walk->without_slip, 2 * figures)) &&
                    !is_the_ledgers(row);
    if (is_wrong)
        LIST_PUSH(walk->wrong,
                  (WrongBalance){row, FIGURE_CLOSING, true, *row->balance, walk->balance});
    walk->follows_a_slip = is_wrong;
    walk->without_slip = walk->balance;
    walk->balance = *row->balance;
    walk->last_stated = row;
    walk->figures_since = 0;
}

static void take_row(Walk *walk, const Step *step) {
    const CashEntry *row = step->row;
    uint64_t figures = 1U + (row->terms & TERM_FEE && !row->is_receipt);
    if (row->side != BEFORE_PERIOD)
        open_period(walk);
    walk->rows_left -= row->side == IN_PERIOD;
    walk->has_passed_end |= row->side == AFTER_PERIOD;
    walk->balance = signed_sum(walk->balance, row->net, lasting());
    walk->without_slip = signed_sum(walk->without_slip, row->net, lasting());
    walk->figures += figures;
    walk->figures_since += figures;
    if (step->states_balance)
        foot(walk, row, row->side == IN_PERIOD);
}

static void take_step(Walk *walk, const Step *step) {
    const CashEntry *row = step->row;
    if (step->kind == STEP_ROW) {
        take_row(walk, step);
        return;
    }
    if (step->kind == STEP_CLOSING || (walk->last_stated && row->side == IN_PERIOD))
        open_period(walk);
    bool is_final = step->kind == STEP_CLOSING && !walk->rows_left && !walk->has_passed_end;
    if (is_final && rounding_hides(&row->token->precision, *row->balance, walk->ledger[1], 1))
        return;
    if (is_final &&
        !rounding_hides(&row->token->precision, *row->balance, walk->ledger[1], walk->figures + 1))
        LIST_PUSH(walk->wrong,
                  (WrongBalance){row, FIGURE_CLOSING, false, *row->balance, walk->ledger[1]});
    else
        foot(walk, row, walk->has_opened);
}

/* A balance row that stands above or below all the others may be at either end. */
static WrongBalances walk_along(Walk walk, const Series *series, bool is_newest_first) {
    const Step *steps = series->steps.items;
    size_t count = series->steps.count;
    size_t first = 0;
    size_t end = count;
    while (first < count && steps[first].kind != STEP_ROW)
        first++;
    while (end > first && steps[end - 1].kind != STEP_ROW)
        end--;
    for (StepKind pass = STEP_OPENING; pass <= STEP_CLOSING; pass++) {
        for (size_t n = 0; n < count; n++) {
            size_t i = is_newest_first ? count - 1 - n : n;
            if ((i >= first && i < end ? STEP_ROW : steps[i].kind) != pass)
                continue;
            Step step = steps[i];
            size_t next = is_newest_first ? i - 1 : i + 1;
            step.states_balance &= next >= count || steps[next].row->place != step.row->place;
            take_step(&walk, &step);
        }
    }
    open_period(&walk);
    return walk.wrong;
}

static int compare_steps(const void *a, const void *b) {
    const CashEntry *first = ((const Step *)a)->row;
    const CashEntry *second = ((const Step *)b)->row;
    int order = compare_u64(first->place, second->place);
    return order ? order : compare_u64(first->is_receipt, second->is_receipt);
}

/* The order in which fewer balances are wrong is taken for the book's. */
static void check_series(const CashBook *book, Series *series, Reading *reading) {
    Walk walk = {.ledger = {on_ledger(book, series, FIGURE_OPENING),
                            on_ledger(book, series, FIGURE_CLOSING)}};
    LIST_SORT(series->steps, compare_steps);
    FOR_EACH (step, series->steps)
        walk.rows_left += step->kind == STEP_ROW && step->row->side == IN_PERIOD;
    WrongBalances down = walk_along(walk, series, false);
    WrongBalances up = down.count ? walk_along(walk, series, true) : (WrongBalances){0};
    const WrongBalances *fewer = up.count < down.count ? &up : &down;
    LIST_APPEND(reading->wrong, *fewer);
    reading->checked += series->stated;
    release(down.items);
    release(up.items);
}

static bool shares_its_line(const Reading *reading, const CashEntry *row, const CashEntry *other) {
    return other->place == row->place &&
           (other->token != row->token ||
            (!reading->runs_over_accounts &&
             cash_party_key(&other->account) != cash_party_key(&row->account)));
}

static void file_step(Reading *reading, uint64_t account, Step step, bool is_first) {
    Series *series =
        row_set_obtain(&reading->series, &(Series){step.row->token, .account = account});
    series->stated += step.states_balance && is_first;
    LIST_PUSH(series->steps, step);
}

static void file_steps(Reading *reading, const CashEntries *rows, StepKind kind) {
    FOR_EACH (row, *rows) {
        uint64_t account = cash_party_key(&row->account);
        bool is_first = row == rows->items || row[-1].place != row->place;
        bool is_shared =
            (row > rows->items && shares_its_line(reading, row, row - 1)) ||
            (row + 1 < rows->items + rows->count && shares_its_line(reading, row, row + 1));
        Step step = {row, kind, row->balance && !is_shared};
        if (row->balance && is_shared && is_first && row->side == IN_PERIOD)
            LIST_PUSH(reading->shared, row->line);
        if (reading->runs_over_accounts && kind == STEP_ROW && account != ALL_ACCOUNTS) {
            file_step(reading, ALL_ACCOUNTS, step, is_first);
            step.states_balance = false;
        }
        file_step(reading, account, step, is_first);
    }
}

static Reading read_balances(const CashBook *book, bool runs_over_accounts) {
    Reading reading = {runs_over_accounts,
                       .series = {offsetof(Series, steps), .row_size = sizeof(Series)}};
    file_steps(&reading, &book->openings, STEP_OPENING);
    file_steps(&reading, &book->rows, STEP_ROW);
    file_steps(&reading, &book->closings, STEP_CLOSING);
    for (size_t i = 0; i < reading.series.count; i++) {
        Series *series = (Series *)reading.series.rows + i;
        if (series->stated)
            check_series(book, series, &reading);
        release(series->steps.items);
    }
    row_set_clear(&reading.series);
    return reading;
}

static size_t faults_of(const Reading *reading) {
    return reading->wrong.count + reading->shared.count;
}

static int compare_places(const void *a, const void *b) {
    return compare_u64(((const WrongBalance *)a)->row->place,
                       ((const WrongBalance *)b)->row->place);
}

static bool states_a_balance(const CashBook *book) {
    FOR_EACH (row, book->rows)
        if (row->balance)
            return true;
    return book->openings.count || book->closings.count;
}

/* The reading with fewer faults is taken for the book's. */
void cash_check_balances(CashBook *book) {
    if (!states_a_balance(book))
        return;
    Reading reading = read_balances(book, false);
    if (faults_of(&reading)) {
        Reading other = read_balances(book, true);
        if (faults_of(&other) < faults_of(&reading))
            reading = other;
    }
    FOR_EACH (line, reading.shared)
        skip_row(&book->skipped, *line,
                 "it has one running balance for two accounts or tokens; give each a row");
    book->balances_checked = reading.checked;
    book->balances_run_over_accounts = reading.runs_over_accounts;
    LIST_APPEND(book->wrong_balances, reading.wrong);
    LIST_SORT(book->wrong_balances, compare_places);
}
