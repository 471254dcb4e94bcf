/* A procedure passes only if it was asked for, had something to work on, and reached all of it. */
#include "decoders/value/text.h"
#include "reports/views/cash_book.h"
#include "reports/views/procedures.h"
#include "reports/views/tables.h"
#include "reports/workpaper/workpaper.h"

/* Each is NULL or "" where it does not apply. The first that applies decides. */
typedef struct {
    const char *lacks; /* so it was not performed */
    const char *exceptions;
    const char *gap; /* that it did not reach */
    const char *work;
} Standing;

static bool applies(const char *text) {
    return text && *text;
}

static const char *unless(bool is_so, const char *text) {
    return is_so ? NULL : text;
}

static const char *counted(size_t count, const char *one, const char *many) {
    return count ? lasting_printf("%zu %s", count, count == 1 ? one : many) : NULL;
}

static const char *unchecked_rows(const Skipped *skipped) {
    return counted(skipped->unchecked.count, "row was not checked", "rows were not checked");
}

static const char *table_faults(size_t count, const char *one, const char *many,
                                const BalanceClaims *claims) {
    Buffer text = {0};
    add_clause(&text, count, one, many);
    add_table_faults(&text, claims->wrong_totals.count, &(Skipped){0});
    return arena_adopt(lasting(), &text);
}

static Standing balances(const BooksResult *result, const BalanceClaims *claims, Figure figure) {
    size_t differing = 0;
    FOR_EACH (difference, result->differences)
        differing += difference->figure == figure;
    Standing standing = {
        unless(claims->skipped.path,
               figure == FIGURE_OPENING ? "none were given" : "no trial balance was given"),
        table_faults(differing, "balance differs", "balances differ", claims),
        claims->count ? unchecked_rows(&claims->skipped)
                      : "the file has no balance of these tokens",
        counted(claims->count, "balance agrees with the ledger", "balances agree with the ledger")};
    if (!result->is_complete)
        standing.gap = "the ledger's balances could not be worked out in full";
    return standing;
}

static Standing opening_balances(const BooksResult *result) {
    Standing standing = balances(result, &result->opening, FIGURE_OPENING);
    FOR_EACH (company, result->companies)
        if (company->assumes_opening)
            standing.gap =
                "they are assumed where the records do not go back to the ledger's start";
    return standing;
}

static Standing closing_balances(const BooksResult *result) {
    return balances(result, &result->closing, FIGURE_CLOSING);
}

static Standing cash_book(const BooksResult *result) {
    const CashBook *book = &result->cash_book;
    Buffer faults = {0};
    add_cash_verdict(&faults, book);
    Standing standing = {unless(book->skipped.path, "no cash book was given"),
                         arena_adopt(lasting(), &faults), unchecked_rows(&book->skipped),
                         counted(book->matched,
                                 "row matches the ledger, and no movement is missing",
                                 "rows match the ledger, and no movement is missing")};
    if (!standing.gap && book->lacks_fees)
        standing.gap = "fees were not compared";
    if (!book->matched)
        standing.gap = "no row of these tokens in the period was compared";
    if (!result->is_complete)
        standing.gap = "the ledger's movements could not be worked out in full";
    return standing;
}

static Standing cut_off(const BooksResult *result) {
    const CashBook *book = &result->cash_book;
    size_t count = 0;
    Standing standing = {
        unless(book->skipped.path, "no cash book was given"), .gap = unchecked_rows(&book->skipped),
        .work = "nothing within 7 days of either end is booked in the wrong period"};
    FOR_EACH (token, book->tokens) {
        FOR_EACH (item, token->items)
            count += item->kind == ITEM_CUT_OFF;
        if (!cash_token_shows_cut_off(token))
            standing.gap = "the records lack some of the 7 days around the period";
    }
    standing.exceptions = counted(count, "movement is booked in the wrong period",
                                  "movements are booked in the wrong period");
    if (cash_cut_off_is_open(book))
        standing.gap = "an item of the cash book lies within 7 days of an end of the period";
    if (!book->matched || !result->is_complete)
        standing.gap = cash_book(result).gap;
    return standing;
}

static Standing round_trips(const BooksResult *result) {
    const RoundTrips *trips = &result->procedures.round_trips;
    return (Standing){
        .exceptions = counted(trips->count, "large receipt went back just after the period",
                              "large receipts went back just after the period"),
        .gap = unless(!trips->unchecked, "the records lack some of the 7 days after the period"),
        .work = "no large receipt of the last 7 days went back in the next 7"};
}

static Standing screening(const BooksResult *result) {
    const Screening *screening = &result->procedures.screening;
    Standing standing = {
        unless(screening->path, "no list of parties was given"),
        counted(screening->hits.found, "transaction is with a listed party",
                "transactions are with listed parties"),
        counted(screening->unreadable, "transaction could not be screened",
                "transactions could not be screened"),
        lasting_printf("no transaction is with any of %zu listed", screening->entries)};
    if (!standing.gap && screening->lacks_subaccounts)
        standing.gap = "none was found, but a listed owner's other ICP subaccounts cannot be seen";
    if (!screening->entries)
        standing.gap = "the list names nobody on these ledgers";
    return standing;
}

static Standing coverage(const BooksResult *result) {
    const Liabilities *owed = &result->procedures.liabilities;
    Buffer faults = {0};
    add_clause(&faults, owed->shortfalls, "token falls short", "tokens fall short");
    add_clause(&faults, owed->negative_rows.count, "liability is negative",
               "liabilities are negative");
    add_table_faults(&faults, owed->rows.wrong_totals.count, &(Skipped){0});
    Standing standing = {unless(owed->rows.skipped.path, "no liabilities were given"),
                         arena_adopt(lasting(), &faults), unchecked_rows(&owed->rows.skipped),
                         lasting_printf("what is held covers what is owed to customers%s",
                                        unlisted_liabilities_in_words(owed))};
    if (!owed->rows.count)
        standing.gap = "the file has no liability in these tokens";
    if (!result->is_complete)
        standing.gap = "the ledger's balances could not be worked out in full";
    return standing;
}

static Standing earlier_history(const BooksResult *result) {
    const Earlier *earlier = &result->procedures.earlier;
    Standing standing = {unless(earlier->exports.count, "no earlier export was given"),
                         counted(earlier->unconfirmed, "earlier export is not confirmed",
                                 "earlier exports are not confirmed"),
                         .work = "what the earlier exports proved is unchanged"};
    FOR_EACH (ledger, result->base.ledgers) {
        bool is_covered = false;
        FOR_EACH (export, earlier->exports)
            is_covered |= export->current == ledger;
        if (!is_covered)
            standing.gap = "those given are unchanged, but not every ledger has an earlier export";
    }
    return standing;
}

static Standing allowances(const BooksResult *result) {
    const Procedures *procedures = &result->procedures;
    const char *live =
        counted(procedures->allowances.count, "lets another party spend the company's tokens",
                "let other parties spend the company's tokens");
    return (Standing){.gap = unless(!procedures->without_allowances,
                                    "the records do not go back to each ledger's start"),
                      .work = live ? live : "nobody else may spend from the company's accounts"};
}

static Standing sample(const BooksResult *result) {
    const Procedures *procedures = &result->procedures;
    return (Standing){unless(procedures->sample_size, "none was asked for"),
                      .work = lasting_printf("%" PRIu64 " of %" PRIu64
                                             " transactions, still to be vouched by hand",
                                             procedures->sample.count, procedures->sample.found)};
}

static Standing valuation(const BooksResult *result) {
    const Prices *prices = &result->procedures.prices;
    return (Standing){
        unless(prices->path, "no prices were given"),
        .gap = counted(prices->unpriced.count, "token has no price", "tokens have no price"),
        .work = "the closing balances are valued at the prices given"};
}

void present_programme(const BooksResult *result, Presenter *out) {
    static const struct {
        const char *name;
        Standing (*standing)(const BooksResult *result);
        const char *if_done;
    } procedures[] = {{"Opening balances", opening_balances, "No exception"},
                      {"Closing balances", closing_balances, "No exception"},
                      {"Cash book", cash_book, "No exception"},
                      {"Cut-off", cut_off, "No exception"},
                      {"Round trips", round_trips, "No exception"},
                      {"Allowances", allowances, "Listed"},
                      {"Screening", screening, "No exception"},
                      {"Sample", sample, "Drawn"},
                      {"Coverage", coverage, "No exception"},
                      {"Earlier history", earlier_history, "No exception"},
                      {"Valuation", valuation, "Done"}};
    SECTION(out, "Procedures");
    for (size_t i = 0; i < COUNT_OF(procedures); i++) {
        const char *name = procedures[i].name;
        Standing standing = procedures[i].standing(result);
        if (standing.lacks)
            WARN(out, name, TONE_NEUTRAL, "Not performed: %s", standing.lacks);
        else if (applies(standing.exceptions))
            WARN(out, name, TONE_BAD, "EXCEPTION: %s", standing.exceptions);
        else if (standing.gap)
            WARN(out, name, TONE_WAIT, "Incomplete: %s", standing.gap);
        else
            SAY(out, name, "%s: %s", procedures[i].if_done, standing.work);
    }
}
