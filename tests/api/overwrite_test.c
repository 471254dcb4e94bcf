/* What --output may replace, when the run does not name the file. */
#include "tests/support/scenario.h"

#define KEY " --root-key root.der"
#define RECONCILE "icrc3-audit reconcile a --profile dfinity --journal j" KEY
#define SETTLE "icrc3-audit settle --journal j --settlements log --reason r "

static void set_up(void) {
    play((Scenario){.blocks = {BLOCK(TX ",memo:#01")}, .verdicts = SUSPECT});
}

static void expect_kept(const char *command, const char *message) {
    const char *before = shell("cksum <f").out;
    Run run = shell("%s --output f", command);
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, message);
    EXPECT_TEXT(shell("cksum <f").out, before);
}

static void expect_all_kept(const char *const *preparations, const char *message) {
    for (; *preparations; preparations++) {
        cr_assert_eq(shell("rm -f f; %s", expand(*preparations)).code, 0, "%s", *preparations);
        expect_kept("icrc3-audit verify a" KEY, message);
    }
}

Test(overwrite, a_settlement_log_stays_in_any_state, .init = set_up) {
    shell(SETTLE "--intent a --outcome failed");
    expect_all_kept((const char *[]){"cp log f", "ln -s log f", "head -c 60 log >f", "jq . log >f",
                                     "gzip <log >f", "iconv -t UTF-16 log >f",
                                     "{ echo '# closed in May'; cat log; } >f", NULL},
                    "this is a settlement log");
}

Test(overwrite, a_journal_stays_in_any_form, .init = set_up) {
    shell(RECONCILE " --format csv >report");
    expect_all_kept(
        (const char *[]){"cp j f", "jq -s . j >f", "zstd <j >f", "gzip <j | head -c -8 >f",
                         "jq -c '{schema:1,arg_hex:\"00\"}' j >f",
                         "echo '{\"request_type\":\"call\",\"content\":\"00\"}' >f",
                         "echo '[{\"id\":1,\"to\":\"x\",\"amount\":5}]' >f",
                         "printf 'May\\n\\nID;To;Amount tokens\\r\\n' | iconv -t UTF-16 >f",
                         "printf 'Nr;Empf\\344nger;Betrag\\nx;$B;1,5\\n' >f",
                         "printf ' ref | payee | sum\\n-----+-----+---\\n x | $B | 5\\n' >f",
                         "sed '1s/^/outcome,/; 2s/^/timeout,/' report >f", NULL},
        "this looks like a journal");
}

Test(overwrite, each_report_replaces_each_other, .init = set_up) {
    const char *const formats[] = {"text",  "json",      "html", "csv",
                                   "junit", "decisions", "xlsx", "text"};
    shell("printf 'a,b\\n1,2\\n' >f; " SETTLE "--intent a --not-original 7");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Run run = shell(RECONCILE " --settlements log --format %s --output f", formats[i]);
        EXPECT_EXIT(run, 1);
    }
}

Test(overwrite, decisions_stay_until_they_are_on_record, .init = set_up) {
    const char *next_round = RECONCILE " --settlements log --format decisions";
    shell("touch log; %s --output blank", next_round);
    expect_all_kept((const char *[]){"sed 's/^a,,,/a,,,asked Bob/' blank >f",
                                     "sed 's/^a,,/a,,0/' blank >f",
                                     "sed 's/^a,/a,not_original/; s/,/;/g' blank >f", NULL},
                    "line 2 has a decision");
    expect_kept(next_round, "line 2 has a decision");
    Run settled = shell(SETTLE "--decisions f --archive a --profile dfinity" KEY);
    EXPECT_EXIT(settled, 0);
    shell("cp -p f recorded; touch -d tomorrow f");
    expect_kept(next_round, "line 2 has a decision");
    shell("sed s/not_original/succeeded/ recorded >f; touch -r recorded f");
    expect_kept(next_round, "line 2 has a decision");
    cr_expect_neq(shell("cp -p recorded f; %s --output f", next_round).code, 2);
}
