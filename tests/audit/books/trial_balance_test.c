#include "tests/support/test_ledger.h"

#define BOOKS "books a --since $T --before $T+1d --register names "

/* A holds 10.04 and 2.00, B 5.00, and C 0.01. */
static void write_ledger(size_t from) {
    Log log = {0};
    log_add(&log, "ts:$T-2d,tx:{op:'mint',to:[A],amt:1004}");
    log_add(&log, "ts:$T-2d,tx:{op:'mint',to:[A,s1],amt:200}");
    log_add(&log, "ts:$T-2d,tx:{op:'mint',to:[B],amt:500}");
    log_add(&log, "ts:$T-2d,tx:{op:'mint',to:[C,s1],amt:1}");
    write_archive("a", &log, from, (TipSpec){0});
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':2}");
    write_journal("names", "name,owner,subaccount,ours\nGroup,$A,,\nGroup,$B,,\nPayroll,$A,$s1,\n"
                           "Other,$C,,no\n");
}

static Run with_lines(const char *command, const char *lines) {
    write_journal("table", TEXT("ledger,account,balance_tokens\n%s", lines));
    return audit(TEXT("%s table", command));
}

Test(trial_balance, each_account_counts_in_its_narrowest_line) {
    const char *const cases[][2] = {
        {"T,,17.04\n", "(none)"},
        {"T,,17.05\n", "amount"},
        {"T,Group,17.04\n", "(none)"},
        {"T,Group,10.04\n", "amount"},
        {"T,Group,15.04\nT,Payroll,2\n", "(none)"},
        {"T,Group,17.04\nT,Payroll,2\n", "amount"},
        {"T,Group,17.04\nT,Other,0\n", "foreign"},
        {"T,Group,17.04\nT,Other,0.01\n", "foreign"},
        {"T,Payroll,2\n", "unlisted"},
    };
    write_ledger(0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_TEXT(text_at(with_lines(BOOKS "--expect", cases[i][0]).json, "differences.0.kind"),
                    cases[i][1]);
        EXPECT_TEXT(text_at(with_lines(BOOKS "--opening", cases[i][0]).json, "differences.0.kind"),
                    cases[i][1]);
    }
    EXPECT_PART(with_lines(BOOKS "--expect", "T,,17.04\nT,Payroll,2\n").err, "but no account");
    EXPECT_PART(with_lines(BOOKS "--expect", "T,,17.04\nT,,17.04\n").err, "a second line");
}

Test(trial_balance, balances_adds_up_a_name_too) {
    const char *command = "balances a --register names --expect";
    write_ledger(0);
    EXPECT_EXIT(with_lines(command, "T,Group,17.04\nT,Other,0.01\n"), 0);
    EXPECT_TEXT(text_at(with_lines(command, "T,Group,10.04\n").json, "differences.0.actual"),
                "1704");
    EXPECT_PART(with_lines(command, "T,,17.05\n").err, "but no account");
}

Test(trial_balance, a_sum_is_assumed_only_for_one_account) {
    write_ledger(3);
    EXPECT_PART(with_lines(BOOKS "--opening", "T,,17.04\n").err, "a sum of accounts");
    EXPECT_PART(with_lines(BOOKS "--opening", "T,Group,17.04\n").err, "a sum of accounts");
    Run run = with_lines(BOOKS "--account Payroll --opening", "T,,2\n");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "totals.0.closing"), "200");
}
