/* balances: the verified log, replayed from block 0 up to a block or a time. */
#include "audit/assumptions.h"
#include "audit/balances/expect.h"
#include "audit/balances/replay.h"
#include "audit/run.h"

#include <inttypes.h>

typedef struct {
    uint64_t last_block; /* or NO_BLOCK */
    TimeField at;
    TimeField since;
    bool has_ended;
    Replay replay;
} Period;

static bool read_time_option(const char *text, const char *option, TimeField *out, Error *error) {
    out->state = text ? FIELD_PRESENT : FIELD_ABSENT;
    return !text ||
           (time_parse(bytes_of_text(text), &out->value, error) &&
            time_check_unit(out->value, error)) ||
           FAIL_AT(error, "%s", option);
}

static bool read_request(const BalancesRequest *request, Period *period, Books *books,
                         Error *error) {
    period->last_block = request->at_block;
    books->has_statement = request->account != NULL;
    if (request->at && request->at_block != NO_BLOCK)
        return FAIL(error, "give either --at or --at-block");
    if (request->since && !request->account)
        return FAIL(error, "--since starts a statement, so it needs --account");
    if (request->account &&
        !account_parse(bytes_of_text(request->account), &books->statement.account, error))
        return FAIL_AT(error, "--account");
    return read_time_option(request->at, "--at", &period->at, error) &&
           read_time_option(request->since, "--since", &period->since, error) &&
           (!HAS(period->at) || period->since.value <= period->at.value ||
            FAIL(error, "--since is later than --at"));
}

static void start_statement(Books *books) {
    Statement *statement = &books->statement;
    if (books->has_statement && !statement->has_started)
        statement->opening = books_balance(books, &statement->account, &books->arena);
    statement->has_started = books->has_statement;
}

/* Times may step back, so a period is cut by the order of the log: it ends before the first block
 * that is later than its end. */
static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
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
    if (!replay_block(&period->replay, block, error))
        return false;
    books_sample_supply(books);
    return true;
}

static bool check_reach(const Period *period, const Proof *proof, Error *error) {
    const History *history = &proof->history;
    TimeField known = HAS(history->certified_time) ? history->certified_time : history->tip_time;
    TimeText known_text = time_text_exact(known.value);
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
                    known_text.text);
    return true;
}

static bool conclude(const BalancesRequest *request, const Period *period, Report *report,
                     Error *error) {
    Books *books = report->books;
    const Proof *proof = &report->ledgers.items[0].proof;
    if (!check_reach(period, proof, error) ||
        (request->expect && !books_compare(books, request->expect, error)))
        return false;
    if (HAS(period->at))
        books->as_of = period->at;
    else if (period->last_block == NO_BLOCK && HAS(proof->history.certified_time))
        books->as_of = proof->history.certified_time;
    start_statement(books);
    books->statement.closing = books_balance(books, &books->statement.account, &books->arena);
    books_finish(books, books->has_statement ? &books->statement.account : NULL);
    findings_sort(&report->findings);
    return !(books->arena.failed || books->quirks.arena.failed || report->findings.arena.failed) ||
           FAIL_MEMORY(error);
}

bool run_balances(const icrc3_options *options, const BalancesRequest *request, Report *report,
                  Error *error) {
    Period period = {0};
    report->books = books_new();
    if (!report->books)
        return FAIL_MEMORY(error);
    if (!read_request(request, &period, report->books, error) || !run_open(options, report, error))
        return false;
    if (report->ledgers.count > 1 && !report->settings.has_ledger)
        return FAIL(error, "the archives are of %zu different ledgers; give those of one",
                    report->ledgers.count);
    replay_start(&period.replay, &report->ledgers.items[0], report->books, &report->findings);
    bool ok = true;
    FOR_EACH (ledger, report->ledgers)
        ok = ok &&
             ledger_prove(ledger, &report->settings,
                          ledger == report->ledgers.items ? &(BlockConsumer){take_block, &period}
                                                          : NULL,
                          error);
    replay_end(&period.replay);
    if (ok && report_failed_verification(report)) { /* what was replayed is not proven */
        books_free(report->books);
        findings_free(&report->findings);
        report->books = NULL;
    }
    return ok && (!report->books || conclude(request, &period, report, error)) &&
           assumptions_list(report, error);
}
