#include "tests/support/test_ledger.h"
#include "tests/support/zipped.h"

#define CLIENT                                                                                     \
    "cd $C/client && icrc3-audit books icp ckbtc ckusdc --register register.csv --since "          \
    "2025-01-01 --before 2026-01-01 --time-zone America/New_York --settings settings.json "        \
    "--root-key ../test-root-key.der --format json "
#define BOOKS "books a --owner $A --since 2026-09-01 --before 2026-12-01 --cash-book book "

/* A opens at 10.00. On 21 September it pays B 1.50, and on 1 November gets 0.40 from C. */
static void write_ledger(const char *certified) {
    Log log = {0};
    log_add(&log, "ts:$T-60d,tx:{op:'mint',to:[A],amt:1000}");
    log_add(&log, "ts:$T-60d,tx:{op:'mint',to:[C],amt:1000}");
    log_add(&log, "ts:$T,fee:1,tx:{op:'xfer',from:[A],to:[B],amt:150}");
    log_add(&log, "ts:$T+40d+16h,fee:1,tx:{op:'xfer',from:[C],to:[A],amt:40}");
    write_archive("a", &log, 0, (TipSpec){.time = certified});
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':2}");
}

static Run reconcile(const char *book, const char *options) {
    write_journal("book", book);
    return audit(TEXT(BOOKS "%s", options));
}

static const char *as_page(Run run) {
    return shell("%s --format html | sed 's/<[^>]*>//g'", text_at(run.json, "command")).out;
}

Test(cash_book, an_hour_that_the_clocks_repeat_has_a_day) {
    write_ledger("$T+100d");
    EXPECT_EXIT(reconcile("date,net_tokens\n2026-09-21 10:13,-1.51\n2026-11-01 01:30,0.4\n",
                          "--time-zone America/New_York --batch day"),
                0);
}

Test(cash_book, stated_balances_are_footed_in_either_order_and_held_against_the_ledger) {
    const char *const cases[][2] = {
        {"Opening balance,,10\n2026-09-21,-1.51,8.49\n2026-11-01,0.4,8.89\n", "[]"},
        {"Closing balance,,8.89\n2026-11-01,0.4,8.89\n2026-09-21,-1.51,8.49\n", "[]"},
        {"2026-09-21,-1.51,8.94\n2026-11-01,0.4,8.89\n",
         "'line':2,'expected':'894','actual':'849'"},
        {"Opening balance,,11\n2026-09-21,-1.51,9.49\n2026-11-01,0.4,9.89\n",
         "'line':2,'expected':'1100','actual':'1000'"},
        {"2026-09-21,-1.51,\n2026-11-01,0.4,\nClosing balance,,9\n",
         "'line':4,'expected':'900','actual':'889'"},
    };
    write_ledger("$T+100d");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = reconcile(TEXT("date,net_tokens,balance_tokens\n%s", cases[i][0]), "");
        size_t wrong = strcmp(cases[i][1], "[]") != 0;
        EXPECT_EXIT(run, (int)wrong);
        EXPECT_PART(text_at(run.json, "differences"), quoted(cases[i][1]));
        cr_expect_eq(node_at(run.json, "differences")->count, wrong, "%s", cases[i][0]);
    }
}

Test(cash_book, a_mistyped_row_of_a_fee_is_one_item) {
    write_ledger("$T+100d");
    Run run =
        reconcile("date,net\n2026-09-21,-150\n2026-09-21,-10\n2026-11-01,40\n", "--fees rows");
    EXPECT_PART(text_at(run.json, "reconciliation.0.items"),
                quoted("'amount_differs','amount':'9'"));
    cr_expect_eq(node_at(run.json, "reconciliation.0.items")->count, 1);
}

Test(cash_book, rounding_hides_half_a_unit_and_no_more) {
    write_ledger("$T+100d");
    Run run = reconcile("account,net_tokens\n$A,-2\n", "--round 0");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "reconciliation.0.rounding"), "89");
    EXPECT_EXIT(reconcile("account,net_tokens\n$A,-1\n", "--round 0"), 1);
    EXPECT_EXIT(reconcile("account,net_tokens\n$A,-1.5\n", "--round 1"), 1);
}

Test(cash_book, a_rounded_trial_balance_says_so_and_its_total_may_be_out) {
    write_ledger("$T+100d");
    write_journal("closing", "account,balance_tokens\n$A,8.9\n$C,9.6\nTotal,18.4\n");
    const char *command =
        "books a --owner $A --owner $C --since $T --before $T+50d --expect closing";
    Run run = audit(TEXT("%s --round 1", command));
    EXPECT_EXIT(run, 0);
    EXPECT_PART(as_page(run), "Figures were compared to 1 decimal.");
    cr_expect_eq(node_at(audit(command).json, "differences")->count, 3);
}

Test(cash_book, an_unbooked_movement_shows_what_the_minter_wrote) {
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:5,memo:#8203811904d2}");
    write_archive("a", &log, 0, (TipSpec){.time = "$T+100d"});
    Run run = reconcile("date,net\n", "");
    EXPECT_TEXT(text_at(run.json, "reconciliation.0.items.0.memo_decoded.kind"), "refund");
    EXPECT_PART(as_page(run), "Not booked: refund, burn 1234");
}

Test(cash_book, the_first_page_has_each_amount_of_exceptions) {
    write_ledger("$T+100d");
    const char *page = as_page(reconcile("date,counterparty,net_tokens,balance_tokens\n"
                                         "2026-09-21,$D,-1.51,8.49\n2026-11-01,$C,0.45,9.94\n",
                                         ""));
    EXPECT_PART(page, "0.05 T in the cash book; 1.51 T booked to the wrong account, party or day; "
                      "1 T in the cash book");
}

Test(cash_book, cut_off_passes_only_with_the_days_around_and_no_item_near_an_end) {
    const char *book = "date,net_tokens,note\n2026-09-21,-1.51,Rent for the shed\n2026-11-01,0.4\n";
    write_ledger("$T+100d");
    const char *page = as_page(reconcile(book, ""));
    EXPECT_PART(page, "No exception: nothing within 7 days");
    EXPECT_PART(page, "Rent for the shed");
    EXPECT_PART(as_page(reconcile(TEXT("%s2026-11-30,7\n", book), "")),
                "Incomplete: an item of the cash book lies within 7 days");
    shell("rm -r a");
    write_ledger("$T+72d");
    EXPECT_PART(as_page(reconcile(book, "")), "lack some of the 7 days around the period");
}

Test(cash_book, options_that_would_be_passed_over_are_refused) {
    write_ledger("$T+100d");
    EXPECT_PART(reconcile("account,net\n$A,5\n", "--fees apart").err,
                "expected column, included or rows");
    EXPECT_PART(reconcile("account,net\n$A,5\n", "--batch day").err, "has no date");
    EXPECT_PART(reconcile("direction,amount\nlent,5\n", "").err, "--means lent=in");
    EXPECT_PART(audit("books a --owner $A --since $T --before $T+1d --fees rows").err,
                "give that with --cash-book");
}

Test(cash_book, the_suggested_options_read_the_book) {
    static const char *const books[][2] = {{"koinly.csv --ignore-token USD", "290"},
                                           {"cointracking.csv", "312"},
                                           {"xero.csv --set ledger=ckUSDC", "84"},
                                           {"ledger-live.csv", "100"},
                                           {"both-parties.csv", "293"}};
    for (size_t i = 0; i < COUNT_OF(books); i++) {
        const char *options = strstr(shell(CLIENT "--cash-book %s", books[i][0]).err, "add: ");
        cr_assert_not_null(options, "%s", books[i][0]);
        Run run = shell(CLIENT "--cash-book %s %s", books[i][0], options + strlen("add:"));
        EXPECT_TEXT(text_at(run.json, "cash_book.matched"), books[i][1]);
    }
}

#define MAPPED "--column in_tokens=Received --column out_tokens=Paid"

Test(cash_book, a_column_that_merely_has_a_fields_name_is_not_read) {
    const char *const cases[][3] = {
        {"Fee", "CHF 0.30", "fee_tokens=Fee"},
        {"Balance", "12.50", "balance_tokens=Balance"},
        {"Net", "7", "net_tokens=Net"},
        {"From", "Office", "from=From"},
        {"To", "Landlord", "to=To"},
        {"Direction", "North", "direction=Direction"},
        {"Amount", "3.20"},
        {"amount_tokens", "3.20"},
        {"In", "x"},
        {"out", "5"},
        {"Tx hash", "ab12"},
    };
    write_ledger("$T+100d");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = cases[i][0];
        const char *cell = cases[i][1];
        Run run = reconcile(TEXT("From,2026-09-01,To,2026-11-30\ndate,Received,Paid,%s,%s\n"
                                 "2026-09-21,,1.5,%s,%s\n2026-11-01,0.4,,%s,%s\n",
                                 name, name, cell, cell, cell, cell),
                            MAPPED);
        EXPECT_EXIT(run, 0);
        EXPECT_TEXT(text_at(run.json, "ignored_columns.0"), name);
        EXPECT_PART(as_page(run), cases[i][2] ? TEXT("add --column %s", cases[i][2]) : name);
    }
}

Test(cash_book, a_fee_that_is_not_read_is_not_called_compared) {
    write_ledger("$T+100d");
    const char *book = "date,Received,Paid,Fee\n2026-09-21,,1.5,0.09\n2026-11-01,0.4,,\n";
    EXPECT_TEXT(text_at(reconcile(book, MAPPED).json, "reconciliation.0.unexplained"), "-1");
    EXPECT_EXIT(reconcile(book, MAPPED " --column fee_tokens=Fee"), 1);
}

Test(cash_book, a_mixture_of_units_that_is_meant_is_an_error) {
    write_ledger("$T+100d");
    EXPECT_PART(reconcile("date,in_tokens,out_tokens,fee\n", "").err, "in base units");
    EXPECT_PART(reconcile("date,Received,Paid,Fee\n", MAPPED " --column fee=Fee").err,
                "in base units");
    EXPECT_PART(reconcile("date,Received,Paid,Sum\n", MAPPED " --column amount_tokens=Sum").err,
                "a column of amounts, and also");
}

Test(cash_book, amounts_as_accounts_show_them) {
    const char *const cases[][2] = {
        {"1.51 Cr", "0.40 Dr"},   {"1,51H", "0,40S"},         {"($1.51)", "$0.40"},
        {"-$1.51", "US$ 0.40"},   {"$ (1.51)", "USD 0.40"},   {"(1.51 ckUSDC)", "0.40 ckusdc"},
        {"–1,51\u00a0$", "0,40"}, {"ckUSDC -1.510", "$0.40"}, {"1.51 ckUSDC CR", "$0.4 DR"}};
    write_ledger("$T+100d");
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'ckUSDC','decimals':2}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("book", bytes_of_text(TEXT("date;net_tokens\n2026-09-21;%s\n2026-11-01;%s\n",
                                              cases[i][0], cases[i][1])));
        cr_expect_eq(audit(BOOKS).code, 0, "%s", cases[i][0]);
    }
    const char *const refused[] = {"-1.51 €", "-1.51 ETH", "-1.51 Cr", "(-1.51)", "1.51k"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        EXPECT_EXIT(reconcile(TEXT("date;net_tokens\n2026-09-21;%s\n", refused[i]), ""), 2);
    EXPECT_EXIT(
        reconcile("date;in_tokens;out_tokens\nEröffnungssaldo;10.-;–\n2026-09-21;USD -;1.5\n"
                  "2026-11-01;0.4;–\nZwischensumme;0.4;1.5\n",
                  ""),
        0);
}

Test(cash_book, a_minus_behind_a_symbol_is_money_coming_back) {
    write_ledger("$T+100d");
    EXPECT_EXIT(reconcile("date,out_tokens\n2026-09-21,T 1.5\n2026-11-01,T -0.4\n", ""), 0);
}

Test(cash_book, a_reversal_is_no_second_payment) {
    Log log = {0};
    log_add(&log, "ts:$T-60d,tx:{op:'mint',to:[A],amt:1000}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:[B],amt:150}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:[B],amt:150}");
    write_archive("a", &log, 0, (TipSpec){.time = "$T+100d"});
    EXPECT_EXIT(reconcile("from,to,amount\n$A,$B,-150\n$A,$B,-150\n", ""), 0);
    EXPECT_EXIT(reconcile("from,to,amount\n$A,$B,150\n$A,$B,-150\n", ""), 1);
}

Test(cash_book, a_days_receipt_and_payment_do_not_cancel_however_fees_are_booked) {
    const char *const fees[] = {"included", "rows"};
    const char *book = "date,in_tokens,out_tokens\n2026-09-21,%d,%d.51\n2026-11-01,0.4,\n";
    write_ledger("$T+100d");
    for (size_t i = 0; i < COUNT_OF(fees); i++)
        for (int more = 0; more < 2; more++)
            EXPECT_EXIT(
                reconcile(TEXT(book, more, 1 + more), TEXT("--batch day --fees %s", fees[i])),
                more);
}

Test(cash_book, a_made_up_receipt_and_payment_of_one_account_are_two_items) {
    write_ledger("$T+100d");
    Run run = reconcile("date,account,net\n2026-09-21,$A,-151\n2026-10-05,$A,70\n"
                        "2026-10-05,$A,-70\n2026-11-01,$A,40\n",
                        "");
    cr_expect_eq(node_at(run.json, "reconciliation.0.items")->count, 2);
}

Test(cash_book, the_wrong_payer_within_the_company_is_the_wrong_account) {
    write_ledger("$T+100d");
    Run run = reconcile("from,to,amount,fee\n$A,$B,150,1\n$B,$A,40,1\n", "--owner $B --owner $C");
    cr_expect_eq(node_at(run.json, "reconciliation.0.items")->count, 1);
    EXPECT_TEXT(text_at(run.json, "reconciliation.0.items.0.kind"), "account_differs");
}

Test(cash_book, a_running_balance_may_be_that_of_all_accounts) {
    const char *book = "account,net,balance\n$A,-151,1849\n$C,-41,%d\n$A,40,1848\n";
    write_ledger("$T+100d");
    Run run = reconcile(TEXT(book, 1808), "--owner $C");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(text_at(run.json, "cash_book.read_as"), "over all accounts");
    run = reconcile(TEXT(book, 1880), "--owner $C");
    cr_expect_eq(node_at(run.json, "differences")->count, 1);
    EXPECT_TEXT(text_at(run.json, "differences.0.actual"), "1808");
}

#define NUMBER_UNDER(header, number)                                                               \
    "<sheetData><row><c t='inlineStr'><is><t>" header "</t></is></c></row><row><c><v>" number      \
    "</v></c></row></sheetData>"

Test(cash_book, a_workbooks_15_digits_serve_as_far_as_round_asks) {
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:1234567890123456789}");
    write_archive("a", &log, 0, (TipSpec){.time = "$T+100d"});
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':18}");
    write_workbook_parts(
        "book",
        &(WorkbookParts){.sheets = {BYTES(NUMBER_UNDER("net_tokens", "1.23456789012346"))}});
    write_workbook_parts(
        "sums",
        &(WorkbookParts){.sheets = {BYTES(NUMBER_UNDER("balance_tokens", "1.23456789012346"))}});
    EXPECT_PART(audit(BOOKS).err, "may be lost");
    EXPECT_PART(audit(BOOKS "--round 15").err, "may be lost");
    EXPECT_EXIT(audit(BOOKS "--round 8 --expect sums"), 0);
    EXPECT_PART(audit(BOOKS "--round 8 --liabilities sums").err, "may be lost");
}

Test(cash_book, a_repeat_in_a_days_sum_is_not_last_periods_payment) {
    Log log = {0};
    log_add(&log, "ts:$T-60d,tx:{op:'mint',to:[A],amt:1000}");
    log_add(&log, "ts:$T-22d,tx:{op:'xfer',from:[A],to:[B],amt:150}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:[B],amt:150}");
    write_archive("a", &log, 0, (TipSpec){.time = "$T+100d"});
    Run run = reconcile("date,net\n2026-09-21,-300\n", "--batch day");
    EXPECT_TEXT(text_at(run.json, "reconciliation.0.items.0.kind"), "booked_twice");
}
