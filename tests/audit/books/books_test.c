#include "tests/support/test_ledger.h"

#define PERIOD "--owner $A --since $T --before $T+1d "

/* A opens at 10.00, pays B 1.50 twice, moves 2.00 to a subaccount, and collects one fee. */
static void write_ledger(size_t from) {
    Log log = {0};
    log_add(&log, "ts:$T-2d,fee_col:[A,s2],tx:{op:'mint',to:[A],amt:1000}");
    log_add(&log, "ts:$T-1n,tx:{op:'mint',to:[B],amt:500}");
    log_add(&log, "ts:$T,fee:1,tx:{op:'xfer',from:[A],to:[B],amt:150}");
    log_add(&log, "ts:$T+1h,fee:1,tx:{op:'xfer',from:[A],to:[B],amt:150}");
    log_add(&log, "ts:$T+2h,fee:1,tx:{op:'xfer',from:[A],to:[A,s1],amt:200}");
    log_add(&log, "ts:$T+3h,fee:1,fee_col_block:0,tx:{op:'xfer',from:[B],to:[C],amt:5}");
    log_add(&log, "ts:$T+1d,fee:1,tx:{op:'xfer',from:[A],to:[C],amt:9}");
    write_archive("a", &log, from, (TipSpec){0});
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':2}");
}

static Run books_with(const char *option, const char *table) {
    write_journal("table", table);
    return audit(TEXT("books a " PERIOD "%s table", option));
}

Test(books, totals_keep_transfers_within_the_company_apart) {
    write_ledger(0);
    Run run = audit("books a " PERIOD);
    EXPECT_EXIT(run, 0);
    EXPECT_PART(text_at(run.json, "totals.0"),
                quoted("'opening':'1000','received':'1','sent':'300','fees':'3','closing':'698','"
                       "internal':'200'"));
    cr_expect_eq(node_at(run.json, "roll_forward")->count, 3);
    EXPECT_PART(audit("books a --owner $A --since $T --before $T+3d").err, "earlier than --before");
    EXPECT_TEXT(
        text_at(audit("balances a --before $T+1d --account $A").json, "statement.closing_balance"),
        "497");
}

Test(books, without_block_0_the_opening_and_the_collector_are_assumed) {
    write_ledger(1);
    EXPECT_PART(audit("books a " PERIOD).err, "give them with --opening");
    Run run = books_with("--opening", "account,balance\n$A,1000\n");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "totals.0.closing"), "697");
    EXPECT_PART(text_at(run.json, "assumptions"), "(1 blocks point to such a one)");
    EXPECT_TEXT(
        text_at(books_with("--opening", "account,balance\n$A,400\n").json, "findings.0.kind"),
        "overdraft");
    shell("rm -r a");
    write_ledger(2);
    EXPECT_PART(audit("books a " PERIOD "--opening table").err, "not before --since");
}

Test(books, the_trial_balance_in_both_directions) {
    write_ledger(0);
    Run run = books_with("--expect",
                         "Token;Owner;Subaccount;Balance Tokens\nSymbol;Owner;Subaccount;Balance "
                         "Tokens\nT;$A;;4,98\nT;$B;;1\nt;$A;$s1;2,00 T\nU;$A;;7\nSumme;;;14,98\n");
    EXPECT_EXIT(run, 1);
    EXPECT_TEXT(TEXT("%s %s %s", text_at(run.json, "differences.0.kind"),
                     text_at(run.json, "differences.1.kind"),
                     text_at(run.json, "differences.2.kind")),
                "amount foreign unlisted");
    EXPECT_PART(text_at(run.json, "assumptions"), "no archive was given of U");
    EXPECT_TEXT(
        text_at(books_with("--opening", "account,balance\n$A,999\n").json, "differences.0.of"),
        "opening_balance");
}

Test(books, a_table_that_could_be_misread_is_refused) {
    const char *const cases[][3] = {
        {"--expect", "account,balance,Asset\n$A,497,U\n", "--column 'ledger=Asset'"},
        {"--expect", "account,balance,Sub ID\n$A,200,$s1\n", "--column 'subaccount=Sub ID'"},
        {"--expect", "account,Balance\n$A,4.97\n", "--column 'balance_tokens=Balance'"},
        {"--expect", "account;balance_tokens\n$A;1.500\n", "ambiguous"},
        {"--cash-book", "date,out_tokens\n9/10/2026,1.5\n",
         "whether its day or its month comes first"},
        {"--cash-book", "date,out_tokens\n2026-09-21,\n", "neither an amount nor a fee"},
    };
    write_ledger(0);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_PART(books_with(cases[i][0], cases[i][1]).err, cases[i][2]);
}

Test(books, the_cash_book_both_ways_with_near_misses) {
    write_ledger(0);
    Run run = books_with(
        "--cash-book",
        "date,block,net_tokens\n21.09.2026,,(1.51)\n46286,2,-1.51\n21 Sep "
        "2026,,-1.51\n20260921,,2\n2026-09-21,,-2.10\n2026-10-21,,5\n2026-09-22,,1E-02\n");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(text_at(run.json, "cash_book"), quoted("'matched':4,'outside_period':1"));
    EXPECT_TEXT(TEXT("%s %s", text_at(run.json, "cash_book.only_in_book.0.line"),
                     text_at(run.json, "cash_book.only_in_book.0.nearest.matched_by")),
                "4 3");
    EXPECT_PART(text_at(run.json, "cash_book.only_in_book.1.nearest"),
                quoted("'net':'-201','differs_in':'net amount'"));
    EXPECT_TEXT(text_at(run.json, "cash_book.only_on_ledger.0.nearest.line"), "6");
}

Test(books, another_auditor_gets_the_same_workbook) {
    write_ledger(0);
    Run run = books_with("--bundle b --cash-book", "memo_text,net_tokens\n=1+1,5\n");
    EXPECT_EXIT(
        shell("cd b && eval \"$(grep '^    icrc3' README.txt) --format xlsx\" | cmp - report.xlsx"),
        0);
    EXPECT_EXIT(run, 1);
    Run sheets = shell("unzip -p b/report.xlsx 'xl/worksheets/sheet*.xml'");
    EXPECT_PART(sheets.out, "<is><t>=1+1</t></is>");
    EXPECT_PART(sheets.out, "<v>6.98</v>");
    EXPECT_PART(sheets.out, "<is><t>698</t></is>");
    EXPECT_PART(sheets.out, "state=\"frozen\"");
    cr_expect_null(strstr(sheets.out, "<f>"));
    EXPECT_PART(read_file("b/report.csv").data ? (const char *)read_file("b/report.csv").data : "",
                ",10,0,5,0.03,4.97,");
}

Test(books, on_the_icp_ledger) {
    const Node *final = node_at(read_json(CORPORA "/icp/truth.json"), "exports.final");
    const Node *known = node_at(final, "balances.0");
    Run run = shell("icrc3-audit books $C/icp/final --root-key $C/test-root-key.der --account %s "
                    "--since 2026-10-09 --before %s --format json",
                    text_at(known, "account"), text_at(final, "certified_time"));
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "roll_forward.0.closing"), text_at(known, "balance"));
}
