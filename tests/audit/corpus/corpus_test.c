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

Test(corpus, a_case_that_once_failed_verification_still_runs) {
    play((Scenario){.blocks = {ORIGINAL, ORIGINAL}, .verdicts = FOUND});
    write_journal("case.json",
                  CASE ",'expected':{'verified':false,'intents':{'a':{'block':'9'}}}}");
    EXPECT_PART(shell("icrc3-audit corpus . --archive a").out, "was found in block 9");
    play((Scenario){.blocks = {ORIGINAL}, .verdicts = FOUND});
    write_journal("case.json", CASE ",'expected':{'intents':{'a':{'action':'ask'}}}}");
    EXPECT_PART(shell("icrc3-audit corpus . --archive a").out, "(1 with a reservation)");
}

Test(corpus, a_journal_of_two_ledgers_keeps_the_other_archive) {
    play((Scenario){.blocks = {ORIGINAL}, .verdicts = FOUND});
    Log other = {0};
    log_fill(&other, 2);
    write_archive("m", &other, 0, (TipSpec){.canister = 'M'});
    write_journal("case.json", "{'format':1,'archive':['a','m'],'journal':'j','options':{'profile':"
                               "'dfinity','root_key':'root.der'}}");
    shell("icrc3-audit corpus . --update");
    EXPECT_PART(shell("icrc3-audit corpus . --archive m").out, "1 as expected");
    EXPECT_PART(shell("icrc3-audit corpus . --archive a").out, "1 as expected");
    EXPECT_PART(shell("icrc3-audit corpus . --archive m --archive a").err, "once for each");
}

/* The upgrades are `old`, and one export for each fee. */
static void write_gate(const char *archive, const char *rest) {
    for (int fee = 1; fee <= 3; fee++) {
        Log log = {0};
        log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:100}");
        log_add(&log, "ts:$T,fee:1,tx:{op:'xfer',from:[A],to:[B],amt:1}");
        write_archive("old", &log, 0, (TipSpec){0});
        log_add(&log, TEXT("ts:$T,fee:%d,tx:{op:'xfer',from:[A],to:[B],amt:1}", fee));
        write_archive(TEXT("fee-%d", fee), &log, 0, (TipSpec){0});
    }
    write_journal("case.json", TEXT("{'format':2,'old':'old','archive':'%s','options':{'strict':"
                                    "true,'root_key':'root.der'%s}",
                                    archive, rest));
}

#define PROFILE ",'profile':'dfinity'}"

static int gate_on(const char *archive) {
    return shell("icrc3-audit corpus . %s%s", *archive ? "--archive " : "", archive).code;
}

Test(corpus, an_accepted_change_leaves_the_gate_on) {
    write_gate("fee-2", PROFILE);
    shell("icrc3-audit corpus . --update");
    EXPECT_TEXT(text_at(read_json("case.json"), "expected.failures"), quoted("['fee_changed=2']"));
    EXPECT_PART(shell("icrc3-audit corpus .").out, "accepted: fee_changed=2");
    cr_expect_eq(gate_on("fee-1"), 0);
    cr_expect_eq(gate_on("fee-2"), 0);
    cr_expect_eq(gate_on("fee-3"), 1);
    EXPECT_PART(shell("icrc3-audit corpus . --archive old").out, "nothing_new");
    write_gate("fee-3", PROFILE ",'expected':{'failures':['fee_changed=2']}");
    cr_expect_eq(gate_on(""), 1);
    write_gate("fee-1", PROFILE ",'expected':{'failures':['fee_changed=2']}");
    EXPECT_PART(shell("icrc3-audit corpus .").out, "which is gone");
    write_gate("fee-2", PROFILE ",'expected':{'relation':'extends'}");
    cr_expect_eq(gate_on(""), 1);
}

Test(corpus, a_failure_without_a_value_accepts_any) {
    write_gate("fee-2", PROFILE ",'expected':{'failures':['fee_changed','fee_changed']}");
    cr_expect_eq(gate_on(""), 0);
    cr_expect_eq(gate_on("fee-3"), 0);
    write_archive("empty", &(Log){0}, 0, (TipSpec){0});
    EXPECT_PART(shell("icrc3-audit corpus . --archive empty").out, "it was reinstalled");
}

Test(corpus, a_gate_without_a_window_fails) {
    write_gate("fee-1", "},'expected':{'failures':[]}");
    Run run = shell("icrc3-audit corpus .");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(run.out, "--profile");
}
