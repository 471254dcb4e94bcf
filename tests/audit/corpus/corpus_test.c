#include "tests/support/scenario.h"

Test(corpus, our_own) {
    Run run = shell("icrc3-audit corpus $C --format json");
    EXPECT_EXIT(run, 0);
    for (int row = 1; row <= 20; row++)
        cr_expect_eq(shell("ls $C/field | grep -Eq '^([0-9]+_and_)?%d_'", row).code, 0,
                     "no case for row %d", row);
}

#define CASE                                                                                       \
    "{'format':1,'about':'mine','archive':'a','journal':'j','options':{'profile':'dfinity','root_" \
    "key':'root.der'}"
#define TWO_CALLS INTENT WITH_ARG("b", "'to':'$C','amount':1,'created_at_time':$T")

Test(corpus, update_and_then_notice_a_change) {
    play((Scenario){.blocks = {ORIGINAL}, .journal = TWO_CALLS, .verdicts = FOUND "; " ABSENT});
    write_journal("case.json", CASE "}");
    EXPECT_PART(shell("icrc3-audit corpus .").out, "--update");
    EXPECT_PART(shell("icrc3-audit corpus . --update").out, "1 updated");
    EXPECT_TEXT(text_at(read_json("case.json"), "expected.intents.a"),
                quoted("{'status':'found','action':'done','block':'3'}"));
    EXPECT_TEXT(text_at(read_json("case.json"), "about"), "mine");
    cr_expect_eq(shell("icrc3-audit corpus .").code, 0);

    play((Scenario){.journal = INTENT WITH_ARG("<c>", "'to':'$C','amount':1"),
                    .verdicts = ABSENT "; unreadable ask 10"});
    Run run = shell("icrc3-audit corpus . --format junit");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(run.out, "tests=\"1\" failures=\"1\"");
    EXPECT_PART(run.out, "intents.a.status: expected found, now absent");
    EXPECT_PART(run.out, "intents.b: expected {");
    EXPECT_PART(run.out, "intents.&#60;c&#62;: expected nothing");
}

Test(corpus, against_a_new_export) {
    Run later = shell("icrc3-audit corpus $C --archive $C/dfinity/final --format json");
    EXPECT_EXIT(later, 0);
    EXPECT_TEXT(text_at(later.json, "case_counts.passed"), "2");
    Run earlier = shell("icrc3-audit corpus $C --archive $C/dfinity/early");
    EXPECT_EXIT(earlier, 1);
    EXPECT_PART(earlier.out, "pay-0002: was absent, now not_yet");
    cr_expect_eq(shell("icrc3-audit corpus $C --archive $C/motoko/miscertified").code, 3);
    EXPECT_PART(shell("icrc3-audit corpus $C/cycles --archive $C/dfinity/final").err,
                "no case has verdicts");
}

Test(corpus, a_case_that_cannot_be_read) {
    write_journal("x.case.json", "{'format':3}");
    EXPECT_PART(shell("icrc3-audit corpus .").err, "x.case.json: the case has format 3");
    write_journal("x.case.json", CASE ",'expected':{'verified':true}}");
    Run run = shell("icrc3-audit corpus .");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(run.out, "cannot open");
}

Test(corpus, a_call_that_has_since_executed_again) {
    play((Scenario){.blocks = {ORIGINAL}, .verdicts = FOUND});
    write_journal("case.json", CASE "}");
    shell("icrc3-audit corpus . --update");
    cr_expect_eq(shell("icrc3-audit corpus . --archive a").code, 0);
    play((Scenario){.blocks = {ORIGINAL, ORIGINAL}, .verdicts = FOUND});
    Run run = shell("icrc3-audit corpus . --archive a");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(run.out, "executed_twice is new: a executed 2 times");
}
