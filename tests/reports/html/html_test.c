#include "tests/support/harness.h"
#include "tests/support/hostile.h"
#include "tests/support/scenario.h"

#include <unistd.h>

#define SCRIPTS "'" SOURCE_FOLDER "/tests/reports/html/"
#define RECORDED " --root-key $C/test-root-key.der --format html"

/* The page as Chromium holds it once its scripts have run. Chromium's sandbox refuses root. */
static const char *browse(const char *file) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("the page is the one that the optimised build gives Chromium");
#endif
    Run run =
        shell("HOME=$PWD chromium --headless $([ $(id -u) = 0 ] && echo --no-sandbox) "
              "--disable-gpu --no-first-run --disable-background-networking "
              "--disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' "
              "--window-size=1280,900 --virtual-time-budget=5000 --user-data-dir=profile "
              "--dump-dom file://$PWD/%s",
              file);
    EXPECT_EXIT(run, 0);
    return run.out;
}

Test(html, every_call_is_there_without_scripts_and_as_text) {
    write_hostile_incident(700);
    const char *page = shell(HOSTILE_RUN " --format html").out;
    for (int i = 1; i <= 700; i++)
        EXPECT_PART(page, TEXT(">pay-%d<", i));
    cr_expect_null(strstr(page, "<img"));
    cr_expect_null(strchr(page, '\x1b'));
    EXPECT_PART(page, "@SUM(1)&#60;/script&#62;");
}

Test(html, a_settle_command_can_be_pasted) {
    write_hostile_incident(0);
    shell(HOSTILE_RUN " --format html --output report.html");
    Run pasted = shell("xmllint --html --xpath 'string(//code[contains(., \"--not-original\")])' "
                       "report.html 2>/dev/null | sed 's/$/ --by ops/' | sh && test ! -e pwned");
    EXPECT_EXIT(pasted, 0);
    EXPECT_TEXT(text_at(shell(HOSTILE_RUN " --format json").json, "intents.0.status"), "absent");
}

Test(html, a_forgery_is_marked_where_it_fails) {
    Run run = shell("icrc3-audit verify $C/motoko/miscertified --output report.html" RECORDED);
    EXPECT_EXIT(run, 3);
    EXPECT_PART(
        shell("xmllint --html --xpath 'string(//li[contains(., \"fails\")])' report.html").out,
        "Tip");
    EXPECT_PART(shell("cat report.html").out, "Not mainnet");
    EXPECT_PART(
        shell("xmllint --html --xpath 'string(//h1[@class=\"bad\"]/following::p[1])' report.html")
            .out,
        "its certified_data is not the root");
}

/* Chromium runs the script at the end of the page, and gives the title that this leaves. */
static const char *title_after(const char *page, const char *scripts) {
    shell("{ cat %s && echo '<script>' && cat %s && echo '</script>'; } >driven.html", page,
          scripts);
    const char *title = strstr(browse("driven.html"), "<title>");
    cr_assert(title);
    return TEXT("%.*s", (int)(strstr(title, "</title>") - title) - 7, title + 7);
}

Test(html, a_reader_can_page_filter_search_sort_go_back_and_print) {
    write_hostile_incident(700);
    shell(HOSTILE_RUN " --format html --output report.html");
    const char *seen = title_after("report.html", SCRIPTS "drive_report.js'");
    EXPECT_PART(seen, "opened: Rows 1 to 200 of 703, =1+1&lt;img");
    EXPECT_PART(seen,
                "turned: Rows 201 to 400 of 703, pay-198; "
                "last: Rows 601 to 703 of 703, pay-598; "
                "found: Rows 1 to 2 of 2, out of 703. Filtered by Action: Done., settled; "
                "search: Rows 1 to 1 of 1, out of 703. Filtered by search: PAY-77 absent., pay-77; "
                "largest: Rows 1 to 200 of 703, pay-700; "
                "printed: 703; fetched: 0; injected: 0; copy: Copy; "
                "again: Rows 1 to 2 of 2, out of 703. Filtered by Action: Done., found; "
                "back: Rows 1 to 200 of 703, pay-700; "
                "tile: Action=Send again");
}

Test(html, tiles_open_what_they_count_and_a_reader_finds_a_payment) {
    shell("icrc3-audit reconcile $C/dfinity/final --journal $C/dfinity/journal.jsonl --profile "
          "dfinity --output report.html" RECORDED);
    EXPECT_TEXT(
        title_after("report.html", SCRIPTS "drive_incident.js'"),
        "Done: 36 = 36 at calls; Waiting: 1 = 1 at calls; Paid twice: 2 = 2 at calls; "
        "blocks: 125, 126 and 128, 131, alarm; Send again: 24 = 24 at calls; "
        "sum: 1321.8355; payers: 24; "
        "No rows, out of 71. Filtered by Action: Send again; Attempt: last; search: 25.4123 "
        "TKA. The filters hide 1 that the search finds.; "
        "tokens: pay-0001; base units: pay-0001; "
        "card: pay-0060 To decide, 1 row; decisions: 8; copied: Copy, Copied; "
        "without: Selected: copy it yourself, Copy, icrc3-audit settle");
}

/* The search finds a row by its text. */
static size_t rows_with(const char *page, const char *text) {
    return strtoul(shell("grep '^<tr' %s | grep -cF -e %s", page, text).out, NULL, 10);
}

Test(html, an_icp_payee_and_memo_are_found_by_either_spelling) {
    const char *identifier = identifier_of("[B]");
    Log log = {.is_icp = true};
    log_fill(&log, 1);
    write_archive("a", &log, 0, (TipSpec){0});
    write_journal("j", TEXT(INTENT CALLING("b", "transfer",
                                           "'to':'%s','amount':7,'fee':10000,'memo':987654321"),
                            identifier));
    shell("icrc3-audit reconcile a --journal j --root-key root.der --format html >report.html");
    cr_expect_eq(rows_with("report.html", identifier), 2);
    cr_expect_eq(rows_with("report.html", expand("$B")), 2);
    cr_expect_eq(rows_with("report.html", "987654321"), 1);

    const char *number =
        shell("icrc3-audit find $C/icp/final --root-key $C/test-root-key.der --format json | jq -j "
              "'first(.transactions[].memo_number // empty | select(length > 4))'")
            .out;
    shell("icrc3-audit find $C/icp/final --output found.html" RECORDED);
    cr_expect(*number && rows_with("found.html", number), "%s", number);
}

Test(html, no_amount_is_cut_or_under_another_heading) {
    shell("icrc3-audit books $C/company/ckbtc $C/company/cketh $C/company/ckusdc --owner $(jq -r "
          "'.[].steps[0].run[3]' $C/company/cases.json | head -1) --since 2026-07-01 --before "
          "2026-10-01 --output report.html" RECORDED);
    EXPECT_TEXT(title_after("report.html", SCRIPTS "measure_tables.js'"),
                "astray: 0; as cards: 0; cut: 0,0,0");
    EXPECT_PART(shell("sed 's/<[^>]*>//g' report.html").out, "2,018,580.97998400000000219");
}

/* ./dev test puts axe-core there. */
Test(html, axe_finds_no_serious_fault) {
    if (access(SOURCE_FOLDER "/build/node_modules/axe-core/axe.min.js", R_OK) != 0)
        cr_skip_test("axe-core is not installed");
    const char *const commands[] = {
        "reconcile $C/dfinity/final --journal $C/dfinity/journal.jsonl --settlements "
        "$C/dfinity/settlements.jsonl --profile dfinity",
        "balances $C/dfinity/final",
        "books $C/company/ckbtc --owner $(jq -r '.[].steps[0].run[3]' $C/company/cases.json | head "
        "-1) --since 2026-07-01 --before 2026-10-01 --settings $C/company/settings.json "
        "--cash-book $C/company/cash-wrong.csv",
        "books $C/client/icp $C/client/ckbtc $C/client/ckusdc --register $C/client/register.csv "
        "--since 2025-01-01 "
        "--before 2026-01-01 --expect $C/client/per-token-wrong.csv --column ledger=Token --column "
        "'balance_tokens=Closing balance' --sample 3",
        "diff $C/upgrades/old $C/upgrades/fee-doubled --strict --profile dfinity"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        shell("icrc3-audit %s --output report.html" RECORDED, commands[i]);
        EXPECT_TEXT(title_after("report.html",
                                "'" SOURCE_FOLDER
                                "/build/node_modules/axe-core/axe.min.js' " SCRIPTS "run_axe.js'"),
                    "serious: none");
    }
}
