#include "decoders/cbor/cbor.h"
#include "decoders/value/text.h"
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
        {"--cash-book", "Sum,date,fee_tokens\n9,2026-09-21,0.01\n", "expected a column of in"},
        {"--cash-book", "Amount,date,fee_tokens\n9,2026-09-21,0.01\n",
         "--column amount_tokens=Amount"},
        {"--cash-book", "memo_text,in_tokens,out_tokens\nrent,,USD 5\n", "line 2, column C"},
        {"--cash-book", "memo_text,in_tokens,out_tokens\nrent,#REF!\n", "line 2, column B"},
        {"--cash-book", "out_tokens,fee_tokens\n1.5,0.01\n1.5,-0.01\n", "refunds no fee"},
        {"--expect", "name,account,balance\nsafe,,about 5\n", "a balance, but no account"},
        {"--ignore-token t --expect", "account,balance\n$A,497\n", "its archive was given"},
        {"--ignore-token U --expect", "ledger,account,balance\nU,$A,1\n", "only tokens that are"},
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
        "2026,,-1.51\n20260921,,2\n2026-09-21,,-2.10\n2026-09-22,,1E-02\n2026-10-21,,5\n");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(text_at(run.json, "cash_book"), quoted("'matched':4,'outside_period':1"));
    EXPECT_TEXT(TEXT("%s %s", text_at(run.json, "cash_book.only_in_book.0.line"),
                     text_at(run.json, "cash_book.only_in_book.0.nearest.matched_by")),
                "4 2");
    EXPECT_PART(text_at(run.json, "cash_book.only_in_book.1.nearest"),
                quoted("'net':'-201','differs_in':'net amount'"));
    EXPECT_TEXT(text_at(run.json, "cash_book.only_on_ledger.0.nearest.line"), "6");
}

#define CLOSING                                                                                    \
    "name,ledger,owner,subaccount,balance_tokens\n,T,$A,,4.97\n,T,$A,$s1,2\n,T,$A,$s2,0.01\n"
#define CASH                                                                                       \
    "note,in_tokens,out_tokens,fee_tokens\na,,1.5,0.01\nb,,1.5,0.01\nc,,2,0.01\nd,2\ne,0.01\n"

typedef struct {
    const char *options;
    const char *table;
    int exit;
    const char *path;
    const char *holds;
} Audited;

static void expect_all(const Audited *cases, size_t count) {
    for (const Audited *given = cases; given < cases + count; given++) {
        Run run = books_with(given->options, given->table);
        cr_expect_eq(run.code, given->exit, "%s%s%s", given->table, run.err, run.out);
        EXPECT_PART(text_at(run.json, given->path), quoted(expand(given->holds)));
        Run junit = shell("icrc3-audit %s --root-key root.der --format junit",
                          expand(TEXT("books a " PERIOD "%s table", given->options)));
        cr_expect_eq(strstr(junit.out, "<failure") != NULL, given->exit, "%s", given->table);
    }
}

Test(books, a_row_that_was_not_checked_is_no_all_clear) {
    const Audited cases[] = {
        {"--expect", CLOSING, 0, "ignored_columns", "['name']"},
        {"--expect", CLOSING ",U,$A,,7\n", 1, "unchecked_rows", "'file':'table','line':5"},
        {"--ignore-token u --expect", CLOSING ",U,$A,,7\n", 0, "unchecked_rows", "[]"},
        {"--ignore-token V --expect", CLOSING ",U,$A,,7\n", 1, "unchecked_rows", "token U"},
        {"--opening", "ledger,account,balance\nT,$A,1000\nU,$A,1\n", 1, "unchecked_rows.0.line",
         "3"},
        {"--expect", "ledger,account,balance\nU,$A,1\n", 1, "differences.0.kind", "unlisted"},
        {"--expect", CLOSING ",T,total_supply,,9\n", 1, "unchecked_rows.0.reason", "total supply"},
        {"--expect", ",T,$B,,5\n" CLOSING, 1, "unchecked_rows.0.reason", "above the header"},
        {"--expect", "Wallets of,$A\n" CLOSING "(3 rows)\n", 0, "unchecked_rows", "[]"},
        {"--cash-book",
         "date,net_tokens\n2026-09-21,-1.51\n2025-09-21,5\n2026-09-21,-1.51\n"
         "2026-09-21,-2.01\n2026-09-21,2\n2026-09-21,0.01\n",
         1, "unchecked_rows.0.line", "3"},
        {"--cash-book", "note,memo_text,in_tokens,out_tokens\nin_tokens,date,5\n", 1,
         "cash_book.only_in_book.0.line", "2"},
    };
    write_ledger(0);
    expect_all(cases, COUNT_OF(cases));
}

Test(books, a_total_of_balances_must_add_up) {
    const Audited cases[] = {
        {"--expect", CLOSING "Total,,,,6.98\nTotal,T,,,6.98 T\nTotal\n", 0, "differences", "[]"},
        {"--expect", CLOSING "Total,,,,6.99\n", 1, "differences",
         "[{'ledger':'$L','of':'balance','kind':'total','line':5,'expected':'699','actual':'698'}"
         "]"},
        {"--expect", CLOSING "Total,,,,6.98E+00\n", 0, "differences", "[]"},
        {"--expect", CLOSING "Total,,,,-6.98\n", 1, "differences.0.expected", "-698"},
        {"--expect", CLOSING "Total,,,,6.981\n", 1, "differences.0",
         "'expected':'6981','actual':'6980','decimals':3"},
        {"--opening", "account,balance\n$A,1000\nSum,100\n", 1, "differences.0",
         "'of':'opening_balance','kind':'total','line':3,'expected':'100','actual':'1000'"},
        {"--ignore-token U --expect",
         CLOSING ",U,$A,,1.005 U\nTotal T,,,,6.98\nTotal u,,,,1.005\n"
                 "Total,U,,,9\nGrand total,,,,7.985\n",
         0, "differences", "[]"},
        {"--ignore-token U --expect", CLOSING "Sum,,,,6.98\n,U,$A,,1\nSum,,,,1\n", 0, "differences",
         "[]"},
        {"--ignore-token U --expect", CLOSING "Sum,,,,6.98\n,U,$A,,1\nSum,,,,1\nTotal,,,,1\n", 1,
         "differences.0.line", "8"},
        {"--ignore-token U --expect", CLOSING ",U,$A,,1\nTotal,T,,,7.98\n", 1,
         "differences.0.actual", "698"},
    };
    write_ledger(0);
    expect_all(cases, COUNT_OF(cases));
}

Test(books, in_a_cash_book_what_does_not_add_up_is_a_row) {
    const Audited cases[] = {
        {"--cash-book", CASH "Total,2.01,5,0.03\n", 0, "cash_book.matched", "5"},
        {"--cash-book", CASH "Total,2.01,5,0.04\n", 1, "unchecked_rows.0.reason",
         "does not add up"},
        {"--cash-book", CASH "Total Energies,,4\n", 1, "cash_book.only_in_book.0.line", "7"},
        {"--cash-book",
         "note,block,net_tokens\na,2,-1.51\nTotal Energies,3,-1.51\n,,-2.01\n,,2\n,,0.01\n"
         "Total,,-3.02\n",
         0, "cash_book.matched", "5"},
        {"--cash-book",
         "note,in_tokens,out_tokens\na,,1.5\nTotal Energies,,1.5\nc,,2\nTotal,,5\nd,2\n"
         "Total,2\ne,0.01\n",
         0, "cash_book.matched", "5"},
    };
    write_ledger(0);
    expect_all(cases, COUNT_OF(cases));
}

Test(books, a_blank_cell_is_0_and_a_minus_counts) {
    const Audited cases[] = {
        {"--cash-book", "in_tokens,out_tokens\n(T),(T)\n,1.5\n,1.5\n,2\n2\n0.01\n", 0,
         "cash_book.matched", "5"},
        {"--cash-book", CASH, 0, "cash_book.fees_compared", "true"},
        {"--cash-book", "in_tokens,out_tokens,fee_tokens\n,1.5\n,1.5\n,2\n2\n0.01\n", 1,
         "cash_book.only_in_book.0.nearest.differs_in", "fee"},
        {"--cash-book", "in_tokens,out_tokens\n,-1.5\n,-1.5\n,(2)\n2\n0.01\n", 0,
         "cash_book.fees_compared", "false"},
        {"--cash-book", "in_tokens,out_tokens\n,1.5\n,-1.5\n,2\n2\n0.01\n", 1,
         "cash_book.only_in_book.0.amount", "150"},
        {"--cash-book", "net_tokens,fee_tokens\n-1.51,0.01\n,0.01\n-2.01,0.01\n2\n0.01\n", 1,
         "cash_book.only_in_book.0.line", "3"},
        {"--opening", "account,balance\n$A,-1000\n", 1, "differences.0",
         "'expected':'-1000','actual':'1000'"},
    };
    write_ledger(0);
    expect_all(cases, COUNT_OF(cases));
}

Test(books, a_listed_account_has_its_true_balance_whoever_owns_it) {
    const Audited whole[] = {
        {"--expect", CLOSING ",T,$B,,7.94\n", 1, "differences.0",
         "'expected':'794','actual':'794'"},
        {"--expect", CLOSING ",T,$B,,0\n", 1, "differences.0", "'expected':'0','actual':'794'"},
        {"--expect", CLOSING ",T,$E,,0\n", 0, "differences", "[]"},
        {"--opening", "account,balance\n$A,1000\n$B,1\n", 1, "differences.0.actual", "500"},
    };
    const Audited recent[] = {
        {"--opening", "account,balance\n$A,1000\n$B,0\n", 1, "differences.0", "'actual':null"},
        {"--opening", "account,balance\n$A,-1000\n", 1, "differences.0",
         "'expected':'-1000','actual':'0'"}};
    write_ledger(0);
    expect_all(whole, COUNT_OF(whole));
    shell("rm -r a");
    write_ledger(1);
    expect_all(recent, COUNT_OF(recent));
}

static const char *headline(const char *arguments) {
    return shell("icrc3-audit books %s --root-key root.der | sed '/^ /,$d' | tr '\\n' ' '",
                 expand(arguments))
        .out;
}

Test(books, the_headline_claims_only_what_was_compared) {
    write_ledger(0);
    write_journal("closing", CLOSING ",U,$A,,7\n");
    write_journal("cash", "in_tokens,out_tokens\n,1.5\n,1.5\n,2\n2\n0.01\n");
    write_journal("old", "date,net_tokens\n2025-09-21,5\n");
    EXPECT_PART(headline("a " PERIOD "--expect closing"), "1 row was NOT CHECKED.");
    EXPECT_PART(headline("a " PERIOD "--expect closing --ignore-token U"),
                "The closing balances agree with the ledger. --ignore-token left out 1 row.");
    EXPECT_PART(headline("a " PERIOD "--cash-book cash"),
                "The cash book agrees with the ledger. Fees were not compared");
    EXPECT_PART(headline("a --owner $E --since $T --before $T+1d --cash-book old"),
                "Nothing was compared. 1 of the owners and accounts given is in no block.");
    EXPECT_TEXT(text_at(audit("books a " PERIOD "--owner $E --owner $C --account $B").json,
                        "unseen_accounts"),
                quoted(expand("['$E']")));
}

Test(books, on_icp_an_owner_has_the_subaccounts_that_anything_shows) {
    Log icp = {.is_icp = true};
    Log other = {0};
    log_add(&icp, "ts:$T-2d,tx:{op:'mint',to:[A,s1],amt:7}");
    log_add(&icp, "ts:$T-2d,tx:{op:'mint',to:[A,s2],amt:20}");
    write_archive("icp", &icp, 0, (TipSpec){.canister = 'M', .is_bare = true});
    log_add(&other, "ts:$T+1d,tx:{op:'mint',to:[A,s1],amt:1}"); /* after the period */
    write_archive("other", &other, 0, (TipSpec){0});
    Run run = audit("books icp other " PERIOD);
    EXPECT_PART(text_at(run.json, "totals"), quoted("'closing':'7'"));
    EXPECT_PART(headline("icp other " PERIOD), "Other ICP subaccounts cannot be seen.");
    write_journal("closing", "owner,subaccount,balance\n$A,$s2,20\n");
    EXPECT_EXIT(audit("books icp " PERIOD "--expect closing"), 0);
    EXPECT_TEXT(
        text_at(audit("books icp --account $A --since $T --before $T+1d --expect closing").json,
                "differences.0.kind"),
        "foreign");
}

Test(books, a_place_in_an_unnumbered_archive_is_no_block_number) {
    Log log = {.is_icp = true};
    log_fill(&log, 3);
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:7}");
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:8}");
    write_archive("a", &log, 2, (TipSpec){0});
    Buffer lines = {0};
    for (size_t i = 2; i < log.count; i++) {
        Node *block = NULL;
        MUST(cbor_parse(log.blocks[i].cbor, &test_arena, &block, &test_error));
        buffer_printf(&lines, "%s\n", hex_text(block->bytes, &test_arena));
    }
    shell("rm a/blocks.cbor");
    write_file("a/blocks.hex", bytes_of_text(arena_adopt(&test_arena, &lines)));
    write_journal("a/ledger.json", "{'canister':'$L','decimals':0}");
    write_journal("opening", "account,balance\n$A,0\n");
    Run run = books_with("--opening opening --cash-book", "block,in_tokens\n3,7\n");
    EXPECT_EXIT(run, 1);
    EXPECT_TEXT(text_at(run.json, "cash_book.matched"), "1");
    EXPECT_TEXT(text_at(run.json, "cash_book.only_on_ledger.0.block"), "(none)");
    EXPECT_TEXT(text_at(run.json, "cash_book.only_on_ledger.0.hash"),
                hash_text(&log.blocks[4].hash).text);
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
    cr_expect_null(strstr(sheets.out, "<f>1+1"));
    EXPECT_PART(read_file("b/report.csv").data ? (const char *)read_file("b/report.csv").data : "",
                ",10,0,5,0.03,4.97\r\n");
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
