/* The command line, as a person meets it. */
#include "tests/support/scenario.h"

#define INCIDENT                                                                                   \
    "icrc3-audit reconcile $C/dfinity/final --journal $C/dfinity/journal.jsonl --root-key "        \
    "$C/test-root-key.der"

Test(cli, help_and_bad_usage) {
    EXPECT_PART(shell("icrc3-audit --help").out, "reconcile");
    EXPECT_PART(shell("icrc3-audit reconcile --help").out, "--minting-account ACCOUNT");
    const char *const cases[][2] = {
        {"", "Usage:"},
        {"prove", "unknown command"},
        {"verify", "needs its ARCHIVE"},
        {"verify nowhere", "nowhere: cannot open"},
        {"verify . --jornal x", "no option --jornal"},
        {"verify . --profile", "--profile needs its NAME"},
        {"verify . --profile eth", "unknown profile"},
        {"verify . --window 24", "--window: expected a duration"},
        {"verify . --format xml", "unknown format"},
        {"verify . --root-key $C/dfinity/truth.json", "root key is not"},
        {"reconcile $C/dfinity/final", "needs --journal"},
        {"certificate a b --ledger aaaaa-aa", "unexpected argument"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = shell("icrc3-audit %s", cases[i][0]);
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, cases[i][1]);
    }
}

Test(cli, text_from_a_journal_cannot_drive_the_terminal) {
    play((Scenario){.journal = WITH_ARG("a\\u001b[2J\\u009b", ARG ",'memo_text':'\\u0007'"),
                    .verdicts = ABSENT});
    Run text = shell("icrc3-audit reconcile a --journal j --root-key root.der");
    EXPECT_PART(text.out, "a\\x1b[2J\\u{9b}");
    EXPECT_PART(text.out, "Memo: 0x07");
    EXPECT_PART(audit("reconcile a --journal j").out, "a\\u001B[2J\\u009b");
}

Test(cli, output_is_whole_and_never_over_an_input) {
    Run printed = play((Scenario){.verdicts = ABSENT});
    EXPECT_EXIT(printed, 0);
    audit("reconcile a --journal j --profile dfinity --output report");
    EXPECT_TEXT((const char *)read_file("report").data, printed.out);
    EXPECT_PART(audit("reconcile a --journal j --output ./j").err, "one of the inputs");
    EXPECT_PART(audit("verify a --output a/tip.cbor").err, "one of the inputs");
    EXPECT_PART(audit("verify a --output no/such").err, "cannot write");
    Run full = audit("verify a >/dev/full");
    EXPECT_EXIT(full, 2);
}

Test(cli, root_key_in_hex_but_never_from_the_archive) {
    play((Scenario){.verdicts = ABSENT});
    Run hex_key =
        shell("od -An -v -tx1 root.der >root.hex && icrc3-audit verify a --root-key=root.hex");
    EXPECT_EXIT(hex_key, 0);
    Run planted = shell("cp root.der a/ && icrc3-audit verify a");
    EXPECT_EXIT(planted, 3);
    EXPECT_PART(planted.out, "skipped a/root.der");
}

Test(cli, a_broken_file_is_bad_input_and_not_a_failed_proof) {
    play((Scenario){.verdicts = ABSENT});
    Run run = shell("truncate -s -5 a/blocks.cbor && icrc3-audit verify a --root-key root.der");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "a/blocks.cbor: byte ");
}

/* A sanitizer or an emulator reserves far more address space than the cap. */
Test(limits, each_is_refused_by_name_under_a_memory_cap) {
#ifdef __SANITIZE_ADDRESS__
    const char *cap = "unlimited";
#else
    const char *cap = getenv("QEMU_LD_PREFIX") ? "unlimited" : "262144";
#endif
    Run run = shell("'%s/tests/bench/limits' \"$(command -v icrc3-audit)\" %s", SOURCE_FOLDER, cap);
    EXPECT_EXIT(run, 0);
    EXPECT_PART(run.out, "root key");
}

Test(cli, text_report_gives_the_answer_first) {
    Run run = shell(INCIDENT " --profile dfinity --all");
    const char *const in_order[] = {"24 to send again, 1 waiting",
                                    "NOT mainnet's",
                                    "Paid twice",
                                    "40.2797 TKA",
                                    "71 calls, since 2 are earlier attempts",
                                    "executed_twice",
                                    "To decide",
                                    "6.608 TKA",
                                    "15:53:15.208440000 UTC, but block 137 has",
                                    "Waiting",
                                    "Export again after 2026-10-12 15:44:18 UTC",
                                    "Send again (24)",
                                    "Done (",
                                    "(TKA): verified",
                                    "Assumed"};
    const char *at = run.out;
    for (size_t i = 0; at && i < COUNT_OF(in_order); i++) {
        EXPECT_PART(at, in_order[i]);
        at = strstr(at, in_order[i]);
    }
    cr_expect(run.out && !strstr(run.out, "open only because"));
    EXPECT_PART(shell(INCIDENT).out, "calls stay open only because no --profile or --window");
}

/* The slow run reads a pipe, which is written to again after a while. */
Test(cli, progress_shows_only_once_the_work_has_taken_a_while) {
    Log log = {0};
    log_fill(&log, 1);
    write_file("block", log_records(&log, 0, 1, 0));
    shell("for i in {1..15}; do cat block block >twice; mv twice block; done");
    const char *verify = "TERM=xterm script -qc '{ %s; } | icrc3-audit verify /dev/stdin "
                         "--uncertified' /dev/null </dev/null";
    Run quick = shell(verify, "true");
    cr_expect(quick.out && !strstr(quick.out, "blocks/s"));
    EXPECT_PART(shell(verify, "cat block; sleep 0.6; cat block").out, "blocks/s\x1b[K");
}
