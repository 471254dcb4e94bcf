/* settle --accept, through real processes. */
#include "audit/settlement/acceptance.h"
#include "tests/support/scenario.h"

#define PAID(stamp) "ts:" stamp "+3s,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:" stamp "}"
#define TWICE KEYED("a", "$T") KEYED("b", "$T+26h")
#define BURN "ts:$T+3s,tx:{op:'burn',from:[A],amt:300000000,memo:#814104,ts:$T}"
#define EIGHT(text) text text text text text text text text
#define REFUNDED(at)                                                                               \
    "ts:" at ",tx:{op:'mint',to:[A],amt:200000000,fee:0,memo:#" EIGHT("ffffffff") "}"
#define WITHDRAWAL CALLING("a", "withdraw", "'to':'2vxsx-fae','amount':300000000")

static Run reconcile(const char *profile) {
    return audit(TEXT("reconcile a --journal j --settlements log --profile %s", profile));
}

static Run accept(const char *id, const char *profile) {
    return audit(TEXT("settle --journal j --settlements log --reason 'written off' --by ops "
                      "--archive a --profile %s --accept %s",
                      profile, id));
}

static const char *accept_first(Run report, const char *profile) {
    const char *id = text_at(report.json, "findings.0.id");
    Run run = accept(id, profile);
    cr_assert_eq(run.code, 0, "%s", run.err);
    return id;
}

static Run pay_twice(void) {
    return play((Scenario){.blocks = {PAID("$T"), PAID("$T+26h")},
                           .journal = TWICE,
                           .verdicts = FOUND "; " FOUND,
                           .findings = "paid_twice a b 3 4"});
}

Test(accept, a_double_payment_is_written_off) {
    const char *id = accept_first(pay_twice(), "dfinity");
    Run run = reconcile("dfinity");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "findings.0.resolved"), "true");
    EXPECT_TEXT(text_at(run.json, "findings.0.accepted.reason"), "written off");
    EXPECT_PART(accept(id, "dfinity").err, "already accepted, by ops");
}

Test(accept, it_opens_again_when_it_grows) {
    const char *id = accept_first(pay_twice(), "dfinity");
    play((Scenario){.blocks = {PAID("$T"), PAID("$T+26h"), PAID("$T+27h")},
                    .journal = TWICE KEYED("c", "$T+27h"),
                    .verdicts = FOUND "; " FOUND "; " FOUND});
    Run run = reconcile("dfinity");
    EXPECT_EXIT(run, 1);
    EXPECT_TEXT(text_at(run.json, "findings.0.id"), id);
    EXPECT_TEXT(text_at(run.json, "findings.0.resolved"), "false");
    accept_first(run, "dfinity");
    EXPECT_TEXT(text_at(reconcile("dfinity").json, "findings.0.resolved"), "true");
}

Test(accept, another_call_in_the_same_blocks_is_growth) {
    accept_first(pay_twice(), "dfinity");
    play((Scenario){.blocks = {PAID("$T"), PAID("$T+26h")},
                    .journal = KEYED("a", "$T") KEYED("c", "$T+26h"),
                    .verdicts = FOUND "; " FOUND});
    EXPECT_TEXT(text_at(reconcile("dfinity").json, "findings.0.resolved"), "false");
}

Test(accept, a_refund_is_accepted_and_a_second_one_is_not) {
    Scenario refunded = {.blocks = {BURN, REFUNDED("$T+1h")},
                         .journal = WITHDRAWAL,
                         .options = "--profile cycles",
                         .verdicts = "found ask 2"};
    accept_first(play(refunded), "cycles");
    Run run = reconcile("cycles");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(verdicts(run), FOUND);
    refunded.blocks[2] = REFUNDED("$T+2h");
    play(refunded);
    EXPECT_TEXT(verdicts(reconcile("cycles")), "found ask 2");
}

Test(accept, it_never_leads_to_resend) {
    accept_first(play((Scenario){.blocks = {PAID("$T+1h")},
                                 .journal = WITH_ARG("a", "'to':'$B','amount':500,"
                                                          "'created_at_time':$T"),
                                 .verdicts = "absent ask 8"}),
                 "dfinity");
    EXPECT_TEXT(verdicts(reconcile("dfinity")), "absent ask 8");
}

Test(accept, a_tampered_log_accepts_nothing) {
    accept_first(pay_twice(), "dfinity");
    shell("echo '{}' >> log");
    EXPECT_TEXT(text_at(reconcile("dfinity").json, "findings.0.resolved"), "false");
}

Test(accept, what_it_refuses) {
    const char *id = text_at(pay_twice().json, "findings.0.id");
    EXPECT_PART(accept("paid_twice-0", "dfinity").err, "there is no finding");
    EXPECT_PART(accept(TEXT("%s --intent a", id), "dfinity").err, "takes no --intent");
    EXPECT_PART(audit(TEXT("settle --journal j --settlements log --reason r --accept %s", id)).err,
                "needs --archive");
    EXPECT_PART(accept(TEXT("%s --accept paid_twice-0", id), "dfinity").err, "no finding");
    EXPECT_TEXT(shell("cat log 2>/dev/null").out, "");
}

Test(accept, growth_that_no_list_shows) {
    const char *intents[] = {"a"};
    Acceptance then = {.message = "and 5 more", .overpaid = nat_of(500)};
    Acceptance now = then;
    cr_expect(acceptance_covers(&then, &now));
    now.message = "and 6 more";
    cr_expect_not(acceptance_covers(&then, &now));
    then.intents = now.intents = (SortedNames){intents, .count = 1};
    cr_expect(acceptance_covers(&then, &now));
    now.overpaid = nat_of(501);
    cr_expect_not(acceptance_covers(&then, &now));
}
