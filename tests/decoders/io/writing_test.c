#include "tests/support/scenario.h"

/* The one guarded way to write: no input is spoiled, and nothing is left half done. */
#define KEY " --root-key root.der"
#define RECONCILE "icrc3-audit reconcile a --profile dfinity" KEY " --journal "
#define RECORD RECONCILE "j --settlements log --record"
#define PACK "icrc3-audit pack a" KEY " --out "

static const char *all_files(void) {
    return shell("find . ! -name .out ! -name .err | sort; find . -type f ! -name .out ! -name "
                 ".err | sort | xargs cksum")
        .out;
}

static void set_up(void) {
    play((Scenario){.blocks = {ORIGINAL}, .verdicts = FOUND});
}

static void expect_refusal(const char *command, const char *message) {
    const char *before = all_files();
    Run run = shell("%s", command);
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, message);
    EXPECT_TEXT(all_files(), before);
}

Test(writing, a_closed_stream_never_becomes_the_log, .init = set_up) {
    expect_refusal(RECORD " >&-", "standard output is closed");
    expect_refusal(RECORD " <&- >&- 2>&-", "");
    Run run = shell(RECORD " 2>&- <&- >/dev/null && jq -r .intent log");
    EXPECT_TEXT(run.out, "a\n");
}

Test(writing, no_output_is_an_input_however_it_is_reached, .init = set_up) {
    write_journal("case.json", "{'format':1,'archive':'a','journal':'j'}");
    shell("ln -s j soft; ln j hard");
    const char *const commands[] = {"icrc3-audit corpus . --output j",
                                    "icrc3-audit corpus . --output a/tip.cbor",
                                    "icrc3-audit corpus . --output case.json",
                                    RECONCILE "j --output soft",
                                    RECONCILE "soft --output hard",
                                    RECONCILE "j >>j",
                                    RECORD " --output j",
                                    RECORD " --output ./log"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_refusal(commands[i], "one of the inputs");
}

Test(writing, all_is_checked_before_the_first_write, .init = set_up) {
    expect_refusal(RECORD " --output no/such", "cannot write");
    expect_refusal(RECORD " --bundle a", "not empty");
    expect_refusal(RECORD " --bundle b --output j", "one of the inputs");
}

Test(writing, an_empty_folder_keeps_its_identity_and_permissions, .init = set_up) {
    const char *const commands[] = {
        PACK "empty", PACK "link",
        "cd empty && icrc3-audit pack ../a --root-key ../root.der --out .",
        RECONCILE "j --bundle empty/", RECONCILE "j --bundle link"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *state = "stat -c '%i %a %F' empty link";
        const char *before =
            shell("rm -rf empty link; mkdir -m 2710 empty; ln -s empty link; %s", state).out;
        Run run = shell("%s", commands[i]);
        EXPECT_EXIT(run, 0);
        EXPECT_TEXT(shell("%s", state).out, before);
        EXPECT_TEXT(shell("find empty -name tip.cbor -o -name '.icrc3*' | wc -l").out, "1\n");
    }
}

Test(writing, a_size_limit_leaves_no_part_of_a_folder, .init = set_up) {
    expect_refusal("ulimit -f 1; " RECONCILE "j --bundle b", "File too large");
    /* The zip would fit, but its sheet does not. */
    expect_refusal("ulimit -f 150; icrc3-audit find $C/dfinity/final --root-key "
                   "$C/test-root-key.der --format xlsx --output f",
                   "cut short");
    expect_refusal(
        "ulimit -f 8; icrc3-audit pack $C/dfinity/final --root-key $C/test-root-key.der --out p",
        "File too large");
}

/* The archive is a pipe that nobody writes, so the program waits with its folder staged. */
Test(writing, an_interrupt_leaves_no_part_of_a_folder, .init = set_up) {
    const char *before = shell("mkfifo pipe; ls -A").out;
    Run run = shell("icrc3-audit pack pipe --out p & until ls -A | grep -q partial; do sleep 0.01; "
                    "done; kill $!; wait $!");
    EXPECT_EXIT(run, 128 + 15);
    EXPECT_TEXT(shell("ls -A").out, before);
}

Test(writing, a_journal_from_a_pipe_is_hashed_and_bundled, .init = set_up) {
    Run run = shell("mkfifo pipe; cat j >pipe & timeout 60 " RECONCILE
                    "pipe --bundle b --format json && cmp j b/journal");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(text_at(run.json, "inputs"), shell("sha256sum <j | head -c 64").out);
}

/* The journal is read between the first look at the blocks and their proof. */
Test(writing, blocks_that_change_after_they_were_hashed_are_refused, .init = set_up) {
    Run run = shell("mkfifo pipe; { sed -i s/mint/burn/ a/blocks.cbor; cat j; } >pipe & " RECONCILE
                    "pipe");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "changed while it was being read");
}
