/* balances: the verified log, replayed from block 0 up to a block or a time. */
#include "audit/commands/commands.h"

typedef struct {
    uint64_t last_block; /* or NO_BLOCK */
    TimeField at;
    TimeField since;
    bool has_ended;
    Replay replay;
} Stretch;

static bool read_request(const Result *base, Stretch *stretch, Books *books, Error *error) {
    const Request *request = base->request;
    const Zone *zone = &base->settings.mapping.zone;
    const char *const *values = request->values;
    const char *account = values[OPTION_ACCOUNT];
    books->has_statement = account != NULL;
    if ((values[OPTION_AT] != NULL) + (values[OPTION_AT_BLOCK] != NULL) +
            (values[OPTION_BEFORE] != NULL) >
        1)
        return FAIL(error, "give either --at or --at-block, or else --before");
    if (!request_time(request, OPTION_BEFORE, zone, &stretch->at, error))
        return false;
    stretch->at.value = time_minus(stretch->at.value, 1);
    if (values[OPTION_STATEMENT_SINCE] && !account)
        return FAIL(error, "--since starts a statement, so it needs --account");
    if (account && !register_account(&base->settings.mapping.names, bytes_of_text(account),
                                     &books->statement.account, error))
        return FAIL_AT(error, "--account");
    return request_number(request, OPTION_AT_BLOCK, &stretch->last_block, error) &&
           request_time(request, OPTION_AT, zone, &stretch->at, error) &&
           request_time(request, OPTION_STATEMENT_SINCE, zone, &stretch->since, error) &&
           (!HAS(stretch->at) || stretch->since.value <= stretch->at.value ||
            FAIL(error, "--since is later than %s", values[OPTION_AT] ? "--at" : "--before"));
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
    Stretch *stretch = context;
    Books *books = stretch->replay.books;
    stretch->has_ended |= place.above_tip || block->id != books->blocks ||
                          block->id > stretch->last_block ||
                          (HAS(stretch->at) && block->time.value > stretch->at.value);
    if (stretch->has_ended)
        return true;
    if (block->time.value >= stretch->since.value)
        start_statement(books);
    if (HAS(block->time))
        books->as_of = block->time;
    books_tick_off(books);
    replay_block(&stretch->replay, block);
    books_sample_supply(books);
    return true;
}

static void foresee(void *context, const Block *blocks, size_t count) {
    replay_foresee(&((const Stretch *)context)->replay, blocks, count);
}

static bool check_reach(const Stretch *stretch, const Proof *proof, Error *error) {
    const History *history = &proof->history;
    TimeField known = HAS(history->certified_time) ? history->certified_time : history->tip_time;
    if (proof->ids_are_made_up || (history->ids_are_uncertified && !history->first_proven))
        return FAIL(error, "no balances: the archive does not reach back to block 0");
    if (history->first_proven)
        return FAIL(error,
                    "no balances: they need the log from block 0, and blocks 0 to %" PRIu64
                    " are missing; add the earlier exports",
                    history->first_proven - 1);
    if (stretch->last_block != NO_BLOCK && stretch->last_block >= history->log_length)
        return FAIL(error,
                    "no balances: block %" PRIu64 " is missing, since the log has only %" PRIu64
                    " blocks; give a later export",
                    stretch->last_block, history->log_length);
    if (stretch->at.value > known.value || stretch->since.value > known.value)
        return FAIL(error,
                    "no balances: that time is past the certificate's, %s, so later blocks may be "
                    "missing; give a later export",
                    time_text_exact(known.value).text);
    return true;
}

static bool close_books(Result *base, const Stretch *stretch, Books *books, Error *error) {
    const Proof *proof = &base->ledgers.items[0].proof;
    if (!check_reach(stretch, proof, error))
        return false;
    books_compare(books);
    if (HAS(stretch->at))
        books->as_of = stretch->at;
    else if (stretch->last_block == NO_BLOCK && HAS(proof->history.certified_time))
        books->as_of = proof->history.certified_time;
    start_statement(books);
    books->statement.since = stretch->since;
    books->statement.closing = books_balance(books, &books->statement.account, lasting());
    books_finish(books, books->has_statement ? &books->statement.account : NULL);
    return true;
}

static bool run(Result *base, Error *error) {
    BalancesResult *result = (BalancesResult *)base;
    const Ledgers *ledgers = &base->ledgers;
    Stretch stretch = {.last_block = NO_BLOCK};
    Books *books = books_new();
    Findings findings = {0};
    if (!read_request(base, &stretch, books, error) || !result_open_ledgers(base, error))
        return false;
    if (ledgers->count > 1 && !base->settings.has_ledger)
        return FAIL(error, "the archives are of %zu different ledgers; give those of one",
                    ledgers->count);
    const char *claims = base->request->values[OPTION_EXPECT];
    books->claims.skipped.tokens_to_ignore = base->request->repeats[OPTION_IGNORE_TOKEN];
    if (!ignored_tokens_check(&books->claims.skipped.tokens_to_ignore, ledgers, error) ||
        (claims && !claims_read(base->files, claims, ledgers, &base->settings.mapping,
                                &books->claims, error)) ||
        !mapping_check_used(&base->settings.mapping, error))
        return false;
    if (books->has_statement &&
        !rules_check_account(&ledgers->items[0].rules, &books->statement.account, error))
        return FAIL_AT(error, "--account");
    books->statement.account = rules_account(&ledgers->items[0].rules, &books->statement.account);
    books->compared = books->claims.count;
    findings.ledger = ledgers->items[0].has_canister ? &ledgers->items[0].canister : NULL;
    replay_start(&stretch.replay, &ledgers->items[0], books, &findings);
    FOR_EACH (ledger, *ledgers)
        if (!ledger_prove(ledger, &base->settings,
                          ledger == ledgers->items
                              ? &(BlockConsumer){take_block, &stretch, .foresee = foresee}
                              : NULL,
                          error))
            return false;
    replay_check_minting_account(&stretch.replay);
    replay_end(&stretch.replay);
    assume_trust(base);
    if (result_failed_verification(base))
        return true;
    if (!close_books(base, &stretch, books, error))
        return false;
    findings_sort(&findings);
    result->books = books;
    base->findings = findings;
    skipped_gather(&result->skipped, &books->claims.skipped);
    base->needs_attention = books->mismatches.count || books->claims.wrong_totals.count ||
                            result->skipped.unchecked.count || findings_unresolved(&findings);
    assume_for_replay(base);
    assume_skipped(base, &books->claims.skipped);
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
    .usage.optional = {OPTION_AT_BLOCK, OPTION_AT, OPTION_BEFORE, OPTION_EXPECT,
                       OPTION_IGNORE_TOKEN, TABLE_OPTIONS, OPTION_ACCOUNT, OPTION_STATEMENT_SINCE,
                       ARCHIVE_OPTIONS},
    .result_size = sizeof(BalancesResult),
    .run = run,
};
