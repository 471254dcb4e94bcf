#include "tests/support/harness.h"
#include "tests/support/hostile.h"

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
              "--virtual-time-budget=5000 --user-data-dir=profile --dump-dom file://$PWD/%s",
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
    EXPECT_PART(seen, "opened: 200 of 703 rows, =1+1&lt;img");
    EXPECT_PART(seen, "last: 103 of 703 rows, pay-598; "
                      "found: 2 of 2 rows, out of 703, settled; "
                      "search: 1 of 1 rows, out of 703, pay-77; "
                      "largest: 200 of 703 rows, pay-700; "
                      "printed: 703; fetched: 0; injected: 0; copy: Copy; "
                      "again: 2 of 2 rows, out of 703, found; "
                      "back: 200 of 703 rows, pay-700; "
                      "tile: Action=Send again");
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
