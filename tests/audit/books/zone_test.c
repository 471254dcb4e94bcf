#include "tests/support/test_ledger.h"

static Run with_cash_book(const char *rows, const char *since) {
    Log log = {0};
    log_add(&log, "ts:$T+1h,tx:{op:'mint',to:[A],amt:900}"); /* 22 September, 00:13 in Tokyo */
    write_archive("a", &log, 0, (TipSpec){.time = "$T+400d"});
    write_journal("a/ledger.json", "{'canister':'$L','decimals':2}");
    write_journal("cash.csv", TEXT("date,in_tokens\n%s", rows));
    return audit(
        TEXT("books a --owner $A --cash-book cash.csv --before 2027-06-01 --since %s", since));
}

Test(books, a_cash_books_days_are_those_of_its_zone) {
    /* 46286 is a spreadsheet's 21 September 2026, and 28 March 2027 has 23 hours in Zurich. */
    const struct {
        const char *rows, *since;
        int code;
    } cases[] = {
        {"46286,5\n46287,9\n", "2026-09-22 --time-zone Asia/Tokyo", 0},
        {"2027-03-28,5\n", "2027-03-29 --time-zone Europe/Zurich", 0},
        {"2026-09-24,9\n", "2026-09-01 --time-zone Europe/Zurich", 0},
        {"2026-09-25,9\n", "2026-09-01 --time-zone Europe/Zurich", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = with_cash_book(cases[i].rows, cases[i].since);
        EXPECT_EXIT(run, cases[i].code);
    }
}
