/* Several records at once, which go into a successor of the settlement log. */
#include "tests/support/scenario.h"

#include <unistd.h>

#define SETTLE "icrc3-audit settle --journal j --reason r "
#define BATCH SETTLE "--settlements log --decisions "

/* 60 calls, and the tables d0 to d11, each of which decides five. */
static void set_up(void) {
    Buffer journal = {0};
    play((Scenario){.blocks = {ORIGINAL}, .verdicts = FOUND});
    for (int i = 0; i < 60; i++)
        buffer_printf(&journal, "{'id':'n%d'," CALL ",'arg':{'to':'$C','amount':%d}}\n", i,
                      1000 + 100 * i);
    write_journal("j", buffer_text(&journal));
    shell("for t in {0..11}; do { echo intent,outcome; for i in {0..4}; do "
          "echo n$((5 * t + i)),failed; done; } >d$t; done");
}

static const char *records(void) {
    Run run = audit("reconcile a --journal j --settlements log --profile dfinity");
    EXPECT_TEXT(text_at(run.json, "settlement_log.verified"), "true");
    return text_at(run.json, "settlement_log.records");
}

Test(locked_file, concurrent_tables_and_single_records_lose_nothing, .init = set_up) {
    Run race =
        shell("{ for t in {0..9} {0..9}; do { " BATCH "d$t >/dev/null 2>&1; echo $?; } & done; "
              "for i in {50..59}; do { " SETTLE "--settlements log --outcome failed --intent n$i "
              ">/dev/null; echo $?; } & done; } | sort | uniq -c | tr -s ' '");
    EXPECT_TEXT(race.out, " 20 0\n 10 2\n");
    EXPECT_TEXT(records(), "60");
    EXPECT_TEXT(shell("ls -A | grep partial").out, "");
}

/* The shell holds the lock until the writer has opened the file, and then replaces that. */
Test(locked_file, a_writer_that_waited_goes_on_to_the_successor, .init = set_up) {
    if (access("/proc/self/fd", F_OK) != 0)
        cr_skip_test("there is no /proc");
    Run run = shell(
        BATCH "d0 >/dev/null; cp log next; " SETTLE "--settlements next --decisions d1 >/dev/null; "
              "exec 9<log; flock 9; " SETTLE
              "--settlements log --outcome failed --intent n59 9<&- & "
              "until ls -l /proc/$!/fd | grep -v ' 9 ->' | grep -q '/log$'; do sleep 0.01; done; "
              "mv next log; exec 9<&-; wait $!");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(records(), "11");
}

Test(locked_file, the_log_keeps_its_records_permissions_and_symbolic_link, .init = set_up) {
    Run run =
        shell("mkdir kept; ln -s kept/real log; " BATCH "d0 && chmod 664 log && cp log old && "
              "umask 077 && " BATCH "d1 --format json >report && head -5 log | cmp - old");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(shell("readlink log; stat -c %%a kept/real; ls -A kept").out,
                "kept/real\n664\nreal\n");
    EXPECT_TEXT(records(), "10");
    EXPECT_PART(text_at(read_json("report"), "inputs"), shell("sha256sum <log | head -c 64").out);
}

Test(locked_file, a_hard_link_is_never_left_behind, .init = set_up) {
    Run run = shell(BATCH "d0; ln log other; " BATCH "d1");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "hard link");
    EXPECT_TEXT(records(), "5");
    cr_expect_eq(
        shell(SETTLE "--settlements log --outcome failed --intent n59 && cmp log other").code, 0);
}

Test(locked_file, a_size_limit_records_none, .init = set_up) {
    Run run = shell("ulimit -f 1; " BATCH "d0");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "nothing was recorded");
    EXPECT_TEXT(shell("ls -A | grep 'partial\\|log'").out, "");
}
