#include "tests/support/scenario.h"

#define HELD "absent wait 8"

static Run with_tail(const char *tail) {
    write_journal("j", KEYED("a", "$T"));
    shell("printf '%s' >>j", tail);
    return audit("reconcile a --journal j --profile dfinity");
}

Test(torn_line, holds_back_each_payment_that_it_may_be_about) {
    play((Scenario){.journal = KEYED("a", "$T"), .verdicts = ABSENT});
    const char *const cases[][2] = {
        {"{", HELD},
        {"{\"id\":\"b\",\"key\":\"other", HELD},
        {"{\"id\":\"b\",\"key\":\"k\",\"led", HELD},
        {"{\"id\":\"a\",\"sends\":[{", HELD},
        {"\\0\\0\\0", HELD},
        {"{\"id\":\"b\",\"key\":\"other\",\"arg\":{\"memo_text\":\"\\303", ABSENT},
        {"{\"id\":\"b\",\"key\":\"other\",\\0\\0", ABSENT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = with_tail(cases[i][0]);
        EXPECT_EXIT(run, 1);
        EXPECT_TEXT(verdicts(run), cases[i][1]);
        EXPECT_TEXT(text_at(run.json, "torn_line"), "2");
    }
    EXPECT_PART(shell("icrc3-audit reconcile a --journal j --root-key root.der").out,
                "line 2 of the journal is torn");
}

Test(torn_line, no_other_fault_passes_for_one) {
    play((Scenario){.journal = KEYED("a", "$T"), .verdicts = ABSENT});
    const char *const tails[] = {"{\"id\":\"b\"\\n", "{\"id\" \"b\"", "[{\"id\":\"b\"", "{}{"};
    for (size_t i = 0; i < COUNT_OF(tails); i++)
        EXPECT_PART(with_tail(tails[i]).err, "not valid JSON");
    Run whole = shell("head -n 1 j | tr -d '\\n' >k && icrc3-audit reconcile a --journal k "
                      "--profile dfinity --root-key root.der --format json");
    EXPECT_TEXT(verdicts(whole), ABSENT);
    EXPECT_TEXT(text_at(whole.json, "torn_line"), "(none)");
}

Test(torn_line, loses_nothing_of_a_long_journal_or_of_flat_records) {
    play((Scenario){.blocks = {ORIGINAL}, .verdicts = FOUND});
    write_journal("flat", "{'id':'a'," CALL "," ARG "}\n{'id':'b'");
    EXPECT_TEXT(verdicts(audit("reconcile a --journal flat --profile dfinity")), FOUND);
    write_journal("long", TEXT("%s{'id':", repeat(INTENT, 3000)));
    Run run = audit("reconcile a --journal long --profile dfinity");
    EXPECT_TEXT(verdicts(run), FOUND);
    EXPECT_TEXT(text_at(run.json, "torn_line"), "3001");
}

#define SEND(expiry, request) "{'sent_at':$T,'ingress_expiry':" expiry ",'request_id':'" request "'"
#define ANSWERED(expiry, request)                                                                  \
    SENDS(SEND("$T+4m", "01") "}")                                                                 \
    SENDS(SEND(expiry, request) ",'outcome':'BadFee','answered_at':$T+2s}")

SCENARIO(answer_line, completes_the_send_of_its_envelope, .journal = ANSWERED("$T+4m", "01"),
         .verdicts = "absent resend 6")
SCENARIO(answer_line, leaves_another_request_open, .journal = ANSWERED("$T+4m", "02"),
         .verdicts = ABSENT)
SCENARIO(answer_line, leaves_another_expiry_open, .journal = ANSWERED("$T+5m", "01"),
         .verdicts = ABSENT)
