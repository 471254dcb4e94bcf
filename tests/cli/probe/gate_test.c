/* The recipe of docs/upgrade-check.md, run as it is written. */
#include "decoders/value/timestamp.h"
#include "tests/cli/probe/live_ledger.h"

/* Its ./upgrade parts it in two, and `upgrade` is done in between. */
static Run run_recipe(void (*upgrade)(void)) {
    live_start("-algorithm ed25519");
    MUST(!shell("mv id.pem canary.pem; awk '/^```/ { if (on) exit; on = /^```sh/; next } on' "
                "'%s/docs/upgrade-check.md' >recipe; sed '/^.\\/upgrade/,$d' recipe >first; "
                "sed '1,/^.\\/upgrade/d' recipe >second; test -s second",
                SOURCE_FOLDER)
              .code);
    EXPECT_EXIT(live_run("sh -e first"), 0);
    upgrade();
    return live_run("sh -e second");
}

static void honest(void) {
    replica.module = "second";
}

static void rolled_back(void) {
}

static void with_new_settings(void) {
    honest();
    live.name = "";
    live.window = HOUR;
    live.memo_limit = 32;
}

Test(probe_gate, fails_the_diff_too_if_the_second_probe_sent_nothing) {
    live_start("-algorithm ed25519");
    EXPECT_EXIT(probe_into("before", "--identity id.pem"), 0);
    live_add_uncertified_block();
    EXPECT_EXIT(probe_into("after", "--identity id.pem"), 1);
    EXPECT_EXIT(audit("diff before after --strict"), 1);
    replica.archive_is_frozen = true;
    EXPECT_EXIT(probe_into("after", "--identity id.pem"), 1);
    EXPECT_EXIT(audit("diff before after --strict"), 3);
}

Test(probe_gate, passes_an_honest_upgrade) {
    EXPECT_EXIT(run_recipe(honest), 0);
    EXPECT_PART(shell("cat gate.xml").out, "failures=\"0\"");
    EXPECT_TEXT(shell("grep -c 'warning' gate.xml").out, "0\n");
}

Test(probe_gate, fails_one_that_rolled_back) {
    EXPECT_EXIT(run_recipe(rolled_back), 1);
    EXPECT_PART(shell("grep '<failure' gate.xml").out, "not_upgraded");
}

Test(probe_gate, fails_new_settings) {
    EXPECT_EXIT(run_recipe(with_new_settings), 1);
    const char *failures = shell("grep '<failure' gate.xml").out;
    EXPECT_PART(failures, "name_changed");
    EXPECT_PART(failures, "window_changed");
    EXPECT_PART(failures, "memo_limit_changed");
}
