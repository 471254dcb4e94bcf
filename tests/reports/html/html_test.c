#include "tests/support/harness.h"
#include "tests/support/hostile.h"

#define RECORDED " --root-key $C/test-root-key.der --format html"

/* The page as Chromium holds it once its scripts have run. Chromium's sandbox refuses root. */
static const char *browse(const char *file) {
    Run run =
        shell("HOME=$PWD chromium --headless $([ $(id -u) = 0 ] && echo --no-sandbox) "
              "--disable-gpu --no-first-run --disable-background-networking "
              "--disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' "
              "--user-data-dir=profile --dump-dom file://$PWD/%s",
              file);
    EXPECT_EXIT(run, 0);
    return run.out;
}

Test(html, a_reader_can_page_filter_search_sort_and_print) {
    write_hostile_incident(700);
    shell(HOSTILE_RUN " --format html --output report.html; echo '<script>' >>report.html; "
                      "cat '" SOURCE_FOLDER "/tests/reports/html/drive_report.js' >>report.html; "
                      "echo '</script>' >>report.html");
    const char *page = browse("report.html");
    EXPECT_PART(page, "<title>opened: 200 of 703 rows, =1+1&lt;img");
    EXPECT_PART(page, "last: 103 of 703 rows, pay-598; "
                      "found: 1 of 1 rows, out of 703, found; "
                      "search: 1 of 1 rows, out of 703, pay-77; "
                      "largest: 200 of 703 rows, pay-700; "
                      "printed: 703; fetched: 0; injected: 0</title>");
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
