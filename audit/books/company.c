#include "audit/books/company.h"

#include "audit/books/trial_balance.h"

static SignedNat figure_of(const RollRow *row, Figure figure) {
    return amount_value(&row->figures[figure], lasting());
}

void company_start(Company *company, const Ledger *ledger, Period period, const Parties *parties,
                   const BalanceClaims *opening, Findings *findings) {
    const RowSet no_rows = {.key_size = ACCOUNT_KEY_BYTES, .row_size = sizeof(RollRow)};
    Outsiders *outsiders = &company->outsiders;
    *company = (Company){ledger,
                         period,
                         party_set_of(parties, &ledger->rules),
                         opening,
                         .seen = {.key_size = ACCOUNT_KEY_BYTES, .row_size = sizeof(Account)},
                         .rows = no_rows};
    outsiders->accounts = party_set_of(&(Parties){0}, &ledger->rules);
    outsiders->rows = no_rows;
    replay_start(&outsiders->replay, ledger, books_new(), &outsiders->findings);
    outsiders->replay.scope = &outsiders->accounts;
    replay_start(&company->replay, ledger, books_new(), findings);
    company->replay.scope = &company->accounts;
    for (size_t i = 0; i < company->accounts.accounts.count; i++)
        row_set_obtain(&company->rows, (const Account *)company->accounts.accounts.rows + i);
}

void company_include(Company *company, const Account *account) {
    Account logged = rules_account(&company->ledger->rules, account);
    row_set_obtain(&company->accounts.accounts, &logged);
}

static void copy_balances(const Books *books, RowSet *rows, Figure figure) {
    for (const Holding *holding = books_holdings(books);
         holding && holding < books_holdings(books) + books->holdings.count; holding++)
        amount_add_signed(&((RollRow *)row_set_obtain(rows, &holding->account))->figures[figure],
                          amount_value(&holding->balance, lasting()), 1);
}

static void take_balances(Company *company, Figure figure) {
    copy_balances(company->replay.books, &company->rows, figure);
    copy_balances(company->outsiders.replay.books, &company->outsiders.rows, figure);
}

static void open_period(Company *company) {
    Books *books = company->replay.books;
    if (books->statement.has_started)
        return;
    if (company->assumes_opening)
        trial_balance_assume(company);
    take_balances(company, FIGURE_OPENING);
    books->statement.has_started = true;
}

static void note_if_ours(Company *company, const AccountField *account) {
    if (HAS(*account) && party_set_has(&company->accounts, &account->value))
        row_set_obtain(&company->seen, &account->value);
}

static void add_to_fringe(Company *company, Fringe *fringe, const Block *block, Effect effect) {
    fringe->has_unknown_effect |= effect.is_unknown_type || effect.schema_fault;
    for (Posting posting = 0; posting < POSTING_COUNT; posting++) {
        const Account *account = posting_account(&effect, posting);
        if (account && party_set_has(&company->accounts, account))
            LIST_PUSH(fringe->movements, posting_movement(block, &effect, posting));
    }
}

/* A block that is not replayed can still name a collector, or show the fee. */
static Effect pass_over(Company *company, const Block *block) {
    return effect_of(&company->replay.fees, block, (Charges[]){block->family->read_charges(block)});
}

static Period with_fringes(Period period) {
    period.since.value = time_minus(period.since.value, FRINGE_TIME);
    period.before.value = time_plus(period.before.value, FRINGE_TIME);
    return period;
}

static bool has_reached(const Block *block, TimeField time) {
    return HAS(block->time) && block->time.value >= time.value;
}

/* Times may step back, so both ends of the period are cut by the order of the log. */
bool company_take(void *context, const Block *block, ChainPlace place, Error *error) {
    (void)error;
    Company *company = context;
    Replay *replay = &company->replay;
    if (!company->has_a_block)
        replay->lacks_allowances = company->assumes_opening = block->id || !block->may_be_first;
    company->has_a_block = true;
    for (size_t i = 0; !place.above_tip && i < PARTY_COUNT; i++)
        note_if_ours(company, &block->tx.party[i]);
    Period wider = with_fringes(company->period);
    company->has_ended |= place.above_tip || has_reached(block, company->period.before);
    company->is_past_fringe |= place.above_tip || has_reached(block, wider.before);
    if (company->has_ended && !company->is_past_fringe)
        add_to_fringe(company, &company->after, block, pass_over(company, block));
    if (company->has_ended)
        return true;
    if (has_reached(block, company->period.since))
        open_period(company);
    if (!party_set_is_empty(&company->outsiders.accounts) && !company->assumes_opening)
        replay_block(&company->outsiders.replay, block);
    bool is_early = !replay->books->statement.has_started;
    bool is_replayed = !is_early || !company->assumes_opening;
    Effect effect = is_replayed ? replay_block(replay, block) : pass_over(company, block);
    if (is_early && has_reached(block, wider.since))
        add_to_fringe(company, &company->before, block, effect);
    if (is_replayed) {
        company->unknown_collectors += effect.collector_is_unknown;
        note_if_ours(company, &effect.collector);
    }
    return true;
}

static void close_fringes(Company *company) {
    const History *history = &company->ledger->proof.history;
    Period wider = with_fringes(company->period);
    company->before.is_covered =
        history_covers_start(history, wider) && !company->before.has_unknown_effect;
    company->after.is_covered =
        history_covers_end(history, wider) && !company->after.has_unknown_effect;
}

static bool check_coverage(const Company *company, Error *error) {
    const History *history = &company->ledger->proof.history;
    bool has_opening = !company->assumes_opening;
    FOR_EACH (claim, *company->opening)
        has_opening |= claim->ledger == company->ledger;
    if (!history_covers_end(history, company->period))
        return FAIL(error,
                    "the certificate, of %s, is earlier than --before, so later blocks may be "
                    "missing; give a later export",
                    time_text_exact(history_end(history).value).text);
    if (!history_covers_start(history, company->period))
        return FAIL(error,
                    "the archive starts at %s, which is not before --since; export from earlier",
                    time_text_exact(history->first_time.value).text);
    return has_opening || FAIL(error, "the archive lacks block 0, so the opening balances are not "
                                      "known; give them with --opening, or export the whole log");
}

static void add_movements(Company *company) {
    FOR_EACH (movement, company->replay.books->statement.movements) {
        RollRow *row = row_set_obtain(&company->rows, &movement->account);
        Figure side = movement->amount.is_negative ? FIGURE_SENT : FIGURE_RECEIVED;
        bool is_internal = strcmp(movement->kind, "transfer") == 0 && HAS(movement->counterparty) &&
                           party_set_has(&company->accounts, &movement->counterparty.value);
        amount_add(&row->figures[side], movement->amount.magnitude, 1);
        amount_add(&row->figures[FIGURE_FEES], movement->fee, 1);
        if (is_internal)
            amount_add(&company->totals[side], movement->amount.magnitude, -1);
        if (is_internal && side == FIGURE_SENT)
            amount_add(&company->internal, movement->amount.magnitude, 1);
    }
}

/* The closing balance comes from the replay, and the rest from the list of movements. */
static void add_up(Company *company) {
    company->adds_up = true;
    for (const RollRow *row = company_rows(company);
         row && row < company_rows(company) + company->rows.count; row++) {
        Amount rest = {0};
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
            amount_add_signed(&company->totals[figure], figure_of(row, figure), 1);
            amount_add_signed(&rest, figure_of(row, figure), figure <= FIGURE_RECEIVED ? 1 : -1);
        }
        company->adds_up &= amount_is_zero(&rest);
    }
}

static int compare_rows(const void *a, const void *b) {
    return memcmp(a, b, ACCOUNT_KEY_BYTES);
}

bool company_finish(Company *company, const BalanceClaims *closing, Differences *differences,
                    Error *error) {
    if (!check_coverage(company, error))
        return false;
    open_period(company);
    if (company->undivided_opening)
        return FAIL(error,
                    "%s, line %" PRIu64 ": the archive lacks block 0, and this opening balance is "
                    "a sum of accounts; give each its own line, or export the whole log",
                    company->opening->skipped.path, company->undivided_opening->line);
    close_fringes(company);
    replay_check_minting_account(&company->replay);
    replay_end(&company->replay);
    take_balances(company, FIGURE_CLOSING);
    add_movements(company);
    trial_balance_compare(company, company->opening, FIGURE_OPENING, differences);
    trial_balance_compare(company, closing, FIGURE_CLOSING, differences);
    add_up(company);
    if (company->rows.count)
        qsort(company->rows.rows, company->rows.count, sizeof(RollRow), compare_rows);
    return true;
}

const char *figure_name(Figure figure) {
    static const char *const names[] = {"opening", "received", "sent", "fees", "closing"};
    return names[figure];
}

const char *difference_kind_name(DifferenceKind kind) {
    static const char *const names[] = {"amount", "unlisted", "foreign"};
    return names[kind];
}
