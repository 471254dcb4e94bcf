/* balances: the verified log, replayed from block 0 up to a block or a time. */
#include "audit/balances/replay.h"
#include "audit/commands/commands.h"

typedef struct {
    uint64_t last_block; /* or NO_BLOCK */
    TimeField at;
    TimeField since;
    bool has_ended;
    Replay replay;
} Period;

static bool read_request(const Request *request, Period *period, Books *books, Error *error) {
    const char *const *values = request->values;
    const char *account = values[OPTION_ACCOUNT];
    books->has_statement = account != NULL;
    if (values[OPTION_AT] && values[OPTION_AT_BLOCK])
        return FAIL(error, "give either --at or --at-block");
    if (values[OPTION_STATEMENT_SINCE] && !account)
        return FAIL(error, "--since starts a statement, so it needs --account");
    if (account && !account_parse(bytes_of_text(account), &books->statement.account, error))
        return FAIL_AT(error, "--account");
    return request_number(request, OPTION_AT_BLOCK, &period->last_block, error) &&
           request_time(request, OPTION_AT, &period->at, error) &&
           request_time(request, OPTION_STATEMENT_SINCE, &period->since, error) &&
           (!HAS(period->at) || period->since.value <= period->at.value ||
            FAIL(error, "--since is later than --at"));
}

static void start_statement(Books *books) {
    Statement *statement = &books->statement;
    if (books->has_statement && !statement->has_started)
        statement->opening = books_balance(books, &statement->account, lasting());
    statement->has_started = books->has_statement;
}

/* Times may step back, so a period is cut by the order of the log: it ends before the first block
 * that is later than its end. */
static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    (void)error;
    Period *period = context;
    Books *books = period->replay.books;
    period->has_ended |= place.above_tip || block->id != books->blocks ||
                         block->id > period->last_block ||
                         (HAS(period->at) && block->time.value > period->at.value);
    if (period->has_ended)
        return true;
    if (block->time.value >= period->since.value)
        start_statement(books);
    if (HAS(block->time))
        books->as_of = block->time;
    replay_block(&period->replay, block);
    books_sample_supply(books);
    return true;
}

static bool check_reach(const Period *period, const Proof *proof, Error *error) {
    const History *history = &proof->history;
    TimeField known = HAS(history->certified_time) ? history->certified_time : history->tip_time;
    if (proof->ids_are_made_up)
        return FAIL(error, "no balances: the archive does not reach back to block 0");
    if (history->first_proven)
        return FAIL(error,
                    "no balances: they need the log from block 0, and blocks 0 to %" PRIu64
                    " are missing; add the earlier exports",
                    history->first_proven - 1);
    if (period->last_block != NO_BLOCK && period->last_block >= history->log_length)
        return FAIL(error,
                    "no balances: block %" PRIu64 " is missing, since the log has only %" PRIu64
                    " blocks; give a later export",
                    period->last_block, history->log_length);
    if (period->at.value > known.value || period->since.value > known.value)
        return FAIL(error,
                    "no balances: that time is past the certificate's, %s, so later blocks may be "
                    "missing; give a later export",
                    time_text_exact(known.value).text);
    return true;
}

static bool close_books(Result *base, const Period *period, Books *books, Error *error) {
    const Proof *proof = &base->ledgers.items[0].proof;
    const char *claims = base->request->values[OPTION_EXPECT];
    if (!check_reach(period, proof, error) ||
        (claims && !books_compare(books, base->files, claims, error)))
        return false;
    if (HAS(period->at))
        books->as_of = period->at;
    else if (period->last_block == NO_BLOCK && HAS(proof->history.certified_time))
        books->as_of = proof->history.certified_time;
    start_statement(books);
    books->statement.since = period->since;
    books->statement.closing = books_balance(books, &books->statement.account, lasting());
    books_finish(books, books->has_statement ? &books->statement.account : NULL);
    return true;
}

static bool run(Result *base, Error *error) {
    BalancesResult *result = (BalancesResult *)base;
    const Ledgers *ledgers = &base->ledgers;
    Period period = {.last_block = NO_BLOCK};
    Books *books = books_new();
    Findings findings = {0};
    if (!read_request(base->request, &period, books, error) || !result_open_ledgers(base, error))
        return false;
    if (ledgers->count > 1 && !base->settings.has_ledger)
        return FAIL(error, "the archives are of %zu different ledgers; give those of one",
                    ledgers->count);
    replay_start(&period.replay, &ledgers->items[0], books, &findings);
    FOR_EACH (ledger, *ledgers)
        if (!ledger_prove(ledger, &base->settings,
                          ledger == ledgers->items ? &(BlockConsumer){take_block, &period} : NULL,
                          error))
            return false;
    replay_end(&period.replay);
    assume_trust(base);
    if (result_failed_verification(base))
        return true;
    if (!close_books(base, &period, books, error))
        return false;
    findings_sort(&findings);
    result->books = books;
    base->findings = findings;
    base->needs_attention = books->mismatches.count || findings_unresolved(&findings);
    assume_for_replay(base);
    return true;
}

const Command balances_command = {
    .usage.name = "balances",
    .usage.synopsis = "icrc3-audit balances ARCHIVE...",
    .usage.summary = "Replay the whole log into balances, allowances and supply.",
    .usage.description =
        "The archives must reach back to block 0. It reports what a correct ledger\n"
        "never does, such as an overdraft.",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.optional = {OPTION_AT_BLOCK, OPTION_AT, OPTION_EXPECT, OPTION_ACCOUNT,
                       OPTION_STATEMENT_SINCE, ARCHIVE_OPTIONS},
    .result_size = sizeof(BalancesResult),
    .run = run,
};
