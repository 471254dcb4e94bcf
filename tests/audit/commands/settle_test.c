/* The settlement log, through real processes. */
#include "tests/support/scenario.h"

#define LOOKALIKE BLOCK(TX ",memo:#01")
#define CHECKED " --archive a --profile dfinity"

static Run settle(const char *arguments) {
    return audit(
        TEXT("settle --journal j --settlements log --reason 'asked the payee' --by ops %s%s",
             strstr(arguments, "--intent") ? "" : "--intent a ", arguments));
}

static void must_settle(const char *arguments) {
    Run run = settle(arguments);
    cr_assert_eq(run.code, 0, "%s", run.err);
}

static void expect_refusal(const char *arguments, const char *message) {
    const char *before = shell("cksum log").out;
    Run run = settle(arguments);
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, message);
    EXPECT_TEXT(shell("cksum log").out, before);
}

static Run reconcile(const char *more) {
    return audit(TEXT("reconcile a --journal j --settlements log --profile dfinity %s", more));
}

Test(settle, succeeded_stands_beside_the_ambiguous_history) {
    play((Scenario){.blocks = {LOOKALIKE}, .verdicts = SUSPECT});
    must_settle("--outcome succeeded --block 3" CHECKED);
    Run run = reconcile("");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(verdicts(run), "unreadable done 3");
    EXPECT_TEXT(text_at(run.json, "summary"),
                quoted("{'found':0,'absent':0,'ambiguous':0,'settled':1}"));
    EXPECT_PART(text_at(run.json, "intents.0.settlement"),
                quoted("'outcome':'succeeded','block':'3','reason':'asked the payee','by':'ops'"));
    EXPECT_TEXT(TEXT("%s  -\n", text_at(run.json, "settlement_log.head")),
                shell("sed 's/,\"hash\":.*//' log | tr -d '\\n' | sha256sum").out);
    expect_refusal("--outcome failed", "already settled as succeeded, by ops");
}

Test(settle, ruling_out_lets_the_matcher_decide_again) {
    play((Scenario){.blocks = {LOOKALIKE, "ts:$T+1h,tx:{op:'xfer',from:[A],to:[B],amt:500}"},
                    .verdicts = SUSPECT});
    must_settle("--not-original 3" CHECKED);
    EXPECT_TEXT(verdicts(reconcile("")), "absent ask 8");
    expect_refusal("--not-original 3", "already ruled out");
    must_settle("--not-original 4");
    EXPECT_TEXT(verdicts(reconcile("")), ABSENT);
}

Test(settle, refusals_leave_the_log_untouched) {
    play((Scenario){
        .blocks = {LOOKALIKE, "ts:$T+1h,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:$T+1h}"},
        .verdicts = SUSPECT "; " FOUND "; "
                            "absent ask 8"
                            "; " OPEN "; absent ask 6",
        .journal =
            INTENT ATTEMPT("found", "$T+1h", "'floor':0") ATTEMPT("absent", "$T+2h", "'floor':0")
                WITH_ARG("open", "'to':'$C','amount':1,'created_at_time':$T+30h")
                    ATTEMPT("refused", "$T+3h", "'sends':[{'outcome':'BadFee'}]"),
        .options = "--profile dfinity --margin 5m"});
    const char *const cases[][2] = {
        {"--intent nobody --outcome failed", "no call in the journal has the id"},
        {"--intent refused --outcome failed", "by its own answers"},
        {"--outcome succeeded", "exact result"},
        {"--outcome succeeded --result 5", "leaves a block"},
        {"--outcome failed --block 3", "only --outcome succeeded"},
        {"--outcome maybe", "succeeded or failed"},
        {"--outcome succeeded --block 1" CHECKED, "another transaction"},
        {"--outcome succeeded --block 4" CHECKED, "the original of found"},
        {"--outcome succeeded --block 9" CHECKED, "does not prove a block 9"},
        {"--intent found --outcome failed" CHECKED, "it executed, in block 4"},
        {"--intent found --not-original 4" CHECKED, "it executed, in block 4"},
        {"--intent absent --outcome succeeded --block 1" CHECKED, "another transaction"},
        {"--intent open --outcome failed" CHECKED, "can still land"},
        {"--intent open --outcome failed --archive a", "give --profile"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(cases[i][0], cases[i][1]);
    EXPECT_PART(
        audit("settle --journal j --settlements log --intent a --outcome failed --reason ' '").err,
        "--reason");
    cr_expect_neq(shell("test -e log").code, 0);
}

Test(settle, unchecked_never_turns_a_wait_into_a_resend) {
    play((Scenario){.blocks = {LOOKALIKE},
                    .journal = INTENT WITH_ARG("b", "'to':'$C','amount':1,'created_at_time':$T"),
                    .tip.time = "$T+1h",
                    .verdicts = SUSPECT "; " OPEN});
    must_settle("--outcome failed");
    must_settle("--intent b --outcome failed");
    Run run = reconcile("");
    EXPECT_TEXT(verdicts(run), SUSPECT "; " OPEN);
    EXPECT_TEXT(text_at(run.json, "intents.0.settlement.checked"), "false");
    play((Scenario){.blocks = {LOOKALIKE}, .verdicts = SUSPECT});
    EXPECT_TEXT(verdicts(reconcile("")), SUSPECT);
}

#define UNSTAMPED_WITH_EXPIRIES(last)                                                              \
    "{'id':'a'," CALL                                                                              \
    ",'arg':{'to':'$B','amount':500},'sends':[{'ingress_expiry':$T},{'ingress_expiry':" last       \
    "},{'ingress_expiry':$T}]}"

Test(settle, an_unstamped_call_can_land_until_its_last_expiry) {
    play((Scenario){.journal = UNSTAMPED_WITH_EXPIRIES("$T+3d"), .verdicts = OPEN});
    expect_refusal("--outcome failed" CHECKED, "can still land");
    must_settle("--outcome failed");
    EXPECT_TEXT(verdicts(reconcile("")), OPEN);
    write_journal("j", UNSTAMPED_WITH_EXPIRIES("$T+1h"));
    EXPECT_TEXT(verdicts(reconcile("")), "absent resend 9");
}

Test(settle, failed_gives_no_resend_against_the_evidence) {
    play((Scenario){.blocks = {LOOKALIKE}, .verdicts = SUSPECT});
    expect_refusal("--outcome failed" CHECKED, "first say so with --not-original");
    must_settle("--outcome failed");
    EXPECT_TEXT(verdicts(reconcile("")), SUSPECT);
    must_settle("--not-original 3");
    EXPECT_TEXT(verdicts(reconcile("")), ABSENT);
    EXPECT_TEXT(
        verdicts(shell("icrc3-audit reconcile a --journal j --settlements log --format json")),
        "unreadable wait 4");
    play((Scenario){.blocks = {ORIGINAL}, .above_tip = 1, .verdicts = "not_yet wait 5"});
    EXPECT_TEXT(verdicts(reconcile("")), "not_yet wait 5");
    play((Scenario){.blocks = {LOOKALIKE},
                    .verdicts = SUSPECT "; absent ask 8",
                    .journal = SENDS("{'outcome':'Ok','block':3}") REFUND("r", "$T+1h")});
    EXPECT_PART(text_at(reconcile("").json, "findings.0.message"), "an answer that it succeeded");
}

Test(settle, a_contradicted_success_is_not_refunded) {
    play((Scenario){.blocks = {ORIGINAL},
                    .journal = INTENT REFUND("r", "$T+1h"),
                    .verdicts = FOUND "; " ABSENT});
    must_settle("--outcome succeeded --block 2");
    Run run = reconcile("");
    EXPECT_PART(text_at(run.json, "findings.0.message"), "has it in block 3");
    EXPECT_TEXT(verdicts(run), FOUND "; absent ask 8");
}

Test(settle, a_recorded_absence_yields_to_a_lookalike) {
    play((Scenario){.verdicts = ABSENT});
    Run recorded = reconcile("--record");
    EXPECT_EXIT(recorded, 0);
    play((Scenario){.blocks = {LOOKALIKE}, .verdicts = SUSPECT});
    EXPECT_TEXT(verdicts(reconcile("")), SUSPECT);
}

Test(settle, failed_needs_no_archive_but_resend_does) {
    play((Scenario){.verdicts = "unreadable ask 1",
                    .journal = "{'id':'a','ledger':'$M','caller':'$A','method':'withdraw'}"});
    must_settle("--outcome failed");
    Run run = reconcile("");
    EXPECT_TEXT(text_at(run.json, "summary.settled"), "1");
    EXPECT_PART(text_at(run.json, "intents.0.advice"), "no archive of its ledger");
}

Test(settle, an_opaque_block_may_be_the_payment) {
    play((Scenario){.blocks = {BLOCK("op:'xfer',from:[A],to:[B]")}, .verdicts = SUSPECT});
    must_settle("--outcome succeeded --block 3" CHECKED);
    EXPECT_TEXT(verdicts(reconcile("")), "unreadable done 3");
}

Test(settle, one_block_settles_one_payment) {
    play((Scenario){.blocks = {LOOKALIKE},
                    .verdicts = SUSPECT "; " SUSPECT,
                    .journal = INTENT WITH_ARG("b", ARG ",'memo':'02'")});
    must_settle("--outcome succeeded --block 3");
    expect_refusal("--intent b --outcome succeeded --block 3", "already settled as that of a");
}

Test(settle, a_method_that_leaves_no_block) {
    play((Scenario){.journal = CALLING("a", "withdraw", "'n':1"), .verdicts = "unreadable ask 1"});
    expect_refusal("--outcome succeeded --result '{'", "not valid JSON");
    must_settle("--outcome succeeded --result '[7]'" CHECKED);
    EXPECT_TEXT(verdicts(reconcile("")), "unreadable done 1");
    write_journal("j", CALLING("a", "withdraw", "'n':2"));
    EXPECT_TEXT(verdicts(reconcile("")), "unreadable ask 1");
}

Test(settle, is_bound_to_the_call_and_not_to_its_sends) {
    play((Scenario){.blocks = {LOOKALIKE}, .verdicts = SUSPECT});
    must_settle("--not-original 3" CHECKED);
    write_journal("j", "id,ledger,caller,method,to,amount,created_at_time,outcome\na,$L,$A,icrc1_"
                       "transfer,$B,500,$T,TooOld");
    EXPECT_TEXT(verdicts(reconcile("")), ABSENT);
    write_journal("j", WITH_ARG("a", ARG ",'fee':1"));
    Run run = reconcile("");
    EXPECT_TEXT(verdicts(run), SUSPECT);
    EXPECT_TEXT(text_at(run.json, "settlement_log.warnings.0.kind"), "stale_settlement");
    must_settle("--outcome failed");
}

Test(settle, a_later_export_contradicts) {
    write_journal("j", INTENT WITH_ARG("b", "'to':'$C','amount':1,'created_at_time':$T"));
    write_file("root.der", public_key_der(ROOT_SECRET));
    must_settle("--outcome failed");
    must_settle("--intent b --outcome succeeded --block 2");
    play((Scenario){.blocks = {ORIGINAL},
                    .journal = INTENT WITH_ARG("b", "'to':'$C','amount':1,'created_at_time':$T"),
                    .options = "--profile dfinity --settlements log",
                    .verdicts = FOUND "; absent ask 8",
                    .findings = "settlement_contradicted a 3; settlement_contradicted b 2"});
}

Test(settle, a_finished_original_stands_for_its_one_unknown_recovery) {
#define UNDO(id)                                                                                   \
    "{'id':'" id "','ledger':'$L','caller':'$B','method':'undo','arg':{},'recovers':'a'}\n"
    play((Scenario){.blocks = {ORIGINAL},
                    .journal = SENDS("{'outcome':'Ok','block':3}") UNDO("r") UNDO("s"),
                    .verdicts = FOUND "; unreadable ask 1; unreadable ask 1"});
    expect_refusal("--outcome failed", "several unknown recoveries");
    must_settle("--intent r --outcome failed");
    EXPECT_TEXT(text_at(reconcile("").json, "intents.0.unit"), "ambiguous");
    EXPECT_TEXT(text_at(settle("--outcome succeeded --result null").json, "settlement.intent"),
                "s");
    EXPECT_TEXT(shell("wc -l <log").out, "2\n");
    EXPECT_TEXT(text_at(reconcile("").json, "intents.0.unit"), "recovered");
}

Test(settle, record_writes_each_proof_once_and_only_when_verified) {
    const char *journal = INTENT WITH_ARG("b", "'to':'$C','amount':1,'created_at_time':$T")
        WITH_ARG("c", "'to':'$D','amount':1");
    Run plain = play((Scenario){.blocks = {ORIGINAL},
                                .journal = journal,
                                .verdicts = FOUND "; " ABSENT "; unreadable ask 10"});
    reconcile("--record --uncertified");
    write_journal("a/ledger.json", "{'canister':'$M'}");
    reconcile("--record --ledger $L");
    cr_expect_neq(shell("rm a/ledger.json; test -e log").code, 0);
    EXPECT_TEXT(text_at(reconcile("--record").json, "settlement_log.appended"), "2");
    Run again = reconcile("--record");
    EXPECT_TEXT(text_at(again.json, "settlement_log.records"), "2");
    EXPECT_TEXT(verdicts(again), verdicts(plain));
    Run first = shell("head -1 log");
    EXPECT_TEXT(text_at(first.json, "evidence.tip_hash"),
                text_at(plain.json, "ledgers.0.tip_hash"));
    EXPECT_TEXT(text_at(first.json, "evidence.certified_time"), expand("$T+2d"));
    EXPECT_TEXT(text_at(first.json, "block"), "3");
}

/* Intents n0, n1 and so on, which only a person can settle. */
static void write_unknown_calls(int count) {
    Buffer journal = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&journal, CALLING("n%d", "other", "'n':%d"), i, i);
    write_archive("a", &(Log){0}, 0, (TipSpec){0});
    write_journal("j", arena_adopt(&test_arena, &journal));
}

#define SETTLE_N                                                                                   \
    "icrc3-audit settle --journal j --settlements log --reason r --outcome failed --intent n"

Test(settlement_log, tampering_is_detected) {
    write_unknown_calls(4);
    shell("for i in 0 1 2; do " SETTLE_N "$i; done; cp log good");
    const char *const edits[] = {"sed 2s/failed/succeeded/",
                                 "sed '3s/\"r\"/\"s\"/'",
                                 "sed 1d",
                                 "sed 2d",
                                 "tac",
                                 "sed 2p",
                                 "sed '2s/.$//'",
                                 "sed '3s/n2/n3/' | head -c -1"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        shell("{ %s; } <good >log; cp log bad", edits[i]);
        Run run = reconcile("");
        cr_expect_eq(run.code, 3, "%s", edits[i]);
        EXPECT_TEXT(text_at(run.json, "summary.settled"), "0");
        EXPECT_TEXT(shell(SETTLE_N "3 >/dev/null; echo $?; cmp log bad").out, "3\n");
    }
    shell("sed 's/$/\\r/' good >log");
    EXPECT_TEXT(text_at(reconcile("").json, "summary.settled"), "3");
}

Test(settlement_log, a_torn_last_line_is_reported_and_replaced) {
    write_unknown_calls(3);
    shell("for i in 0 1; do " SETTLE_N "$i; done; cp log good");
    const int cuts[] = {1, 2, 40, 300};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        shell("head -c -%d good >log", cuts[i]);
        EXPECT_TEXT(text_at(reconcile("").json, "settlement_log.warnings.0.kind"),
                    i ? "torn_record" : "(none)");
        must_settle("--intent n2 --outcome failed");
        Run run = reconcile("");
        EXPECT_TEXT(text_at(run.json, "summary.settled"), i ? "2" : "3");
        EXPECT_TEXT(text_at(run.json, "settlement_log.warnings"), "[]");
    }
}

Test(settlement_log, concurrent_writers_lose_nothing_and_settle_nothing_twice) {
    write_unknown_calls(12);
    Run race = shell("for i in {0..11} {0..11}; do { " SETTLE_N
                     "$i >/dev/null 2>&1; echo $?; } & done | sort | uniq -c | tr -s ' '");
    EXPECT_TEXT(race.out, " 12 0\n 12 2\n");
    Run run = reconcile("");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "settlement_log.records"), "12");
}

Test(settlement_log, a_kill_loses_nothing_that_was_acknowledged) {
    write_unknown_calls(40);
    Run acknowledged =
        shell("for i in {0..39}; do timeout -s KILL 0.$(printf %%03d $((1 + i * i / 4))) " SETTLE_N
              "$i >/dev/null && echo \"intents.$i.settlement.outcome\"; done 2>/dev/null");
    Run run = reconcile("");
    EXPECT_TEXT(text_at(run.json, "settlement_log.verified"), "true");
    for (const char *line = acknowledged.out; *line; line = strchr(line, '\n') + 1)
        EXPECT_TEXT(text_at(run.json, TEXT("%.*s", (int)strcspn(line, "\n"), line)), "failed");
}

Test(settlement_log, a_failed_write_leaves_the_log_as_it_was) {
    write_unknown_calls(4);
    shell("for i in 0 1; do " SETTLE_N "$i; done; cp log good");
    Run full = shell("ulimit -f 1; " SETTLE_N "2 --by %s", repeat("x", 400));
    EXPECT_EXIT(full, 2);
    EXPECT_PART(full.err, "nothing was recorded");
    cr_expect_eq(shell("cmp log good").code, 0);
}

/* Logs that users hold must open in every later version, so this file never changes. */
Test(settlement_log, format_1_opens) {
    Run run = shell("icrc3-audit reconcile $C/dfinity/final --journal $C/dfinity/journal.jsonl "
                    "--settlements $C/dfinity/settlements.jsonl --profile dfinity --root-key "
                    "$C/test-root-key.der --format json");
    EXPECT_TEXT(text_at(run.json, "settlement_log.warnings"), "[]");
    EXPECT_TEXT(text_at(run.json, "summary"),
                quoted("{'found':37,'absent':26,'ambiguous':1,'settled':7}"));
}

/* Each is sealed anew, as a later version would have written it. */
Test(settlement_log, what_a_later_version_wrote_is_refused_and_not_misread) {
    play((Scenario){.blocks = {LOOKALIKE}, .verdicts = SUSPECT});
    must_settle("--outcome failed");
    const char *const cases[][2] = {
        {"s/format\":2/format\":4/", "has format 4"},
        {"s/failed/waived/", "knows no decision with the outcome waived"},
        {"s/decision/appeal/", "knows no appeal"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell("r=$(sed '%s; s/,\"hash\":.*//' log); "
              "echo \"$r\",'\"hash\":\"'$(printf %%s \"$r\" | sha256sum | cut -c-64)'\"}' >later",
              cases[i][0]);
        Run run = audit("reconcile a --journal j --settlements later");
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, cases[i][1]);
    }
}
