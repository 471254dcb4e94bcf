#include "tests/support/hostile.h"
#include "tests/support/test_ledger.h"

#define KEY " --root-key $C/test-root-key.der --format json"
#define TREASURY "icrc3-audit reconcile $C/dfinity/final $C/motoko/final --journal both" KEY

/* Does what README.txt says, in a copy of the bundle. */
static Run recheck(const char *folder) {
    return shell("cp -r %s elsewhere-%s && cd elsewhere-%s && "
                 "eval \"$(grep '^    icrc3' README.txt) --format json\"",
                 folder, folder, folder);
}

Test(bundle, a_stranger_gets_the_same_report) {
    const char *const cases[][2] = {{"dfinity/final", "dfinity"},
                                    {"dfinity/final", "generic"},
                                    {"cycles/final", "cycles"},
                                    {"motoko/final", "motoko"},
                                    {"motoko/miscertified", "motoko"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run original = shell("icrc3-audit reconcile $C/%s --journal $C/%s/../journal.jsonl "
                             "--profile %s --bundle b%zu" KEY,
                             cases[i][0], cases[i][0], cases[i][1], i);
        Run again = recheck(TEXT("b%zu", i));
        EXPECT_EXIT(again, original.code);
        EXPECT_TEXT(verdicts(again), verdicts(original));
        EXPECT_TEXT(again.out, shell("cat b%zu/report.json", i).out);
    }
    /* A found call needs its own block, and one to send again the week before it. */
    shell("head -1 $C/dfinity/journal.jsonl >one; icrc3-audit reconcile $C/dfinity/final --journal "
          "one --profile dfinity --bundle one-call" KEY);
    EXPECT_TEXT(text_at(read_json("one-call/report.json"), "ledgers.0.first_proven"), "68");
    EXPECT_TEXT(text_at(read_json("b0/report.json"), "ledgers.0.first_proven"), "0");
}

Test(bundle, settlements_come_along_and_nothing_is_overwritten) {
    write_hostile_incident(1);
    shell(HOSTILE_RUN " --bundle b");
    EXPECT_TEXT(text_at(recheck("b").json, "summary.settled"), "1");
    Run refused = shell(HOSTILE_RUN " --bundle archive");
    EXPECT_EXIT(refused, 2);
    EXPECT_PART(refused.err, "not empty");
}

static void write_settings(const char *motoko_entry) {
    shell("cat $C/dfinity/journal.jsonl >both; sed 's/\"pay-/\"m-/g; s/\"key\": *\"/&m/' "
          "$C/motoko/journal.jsonl >>both");
    write_file("settings", bytes_of_text(quoted(
                               TEXT("{'format':1,'ledgers':{'uxrrr-q7777-77774-qaaaq-cai':"
                                    "{'profile':'dfinity'},'ucwa4-rx777-77774-qaada-cai':{%s}}}",
                                    motoko_entry))));
}

Test(settings, each_ledger_has_its_own_rules) {
    write_settings("'profile':'motoko','window':'30h'");
    Run both = shell(TREASURY " --settings settings --bundle b");
    Run piped = shell("cat settings | " TREASURY " --settings /dev/stdin");
    EXPECT_TEXT(verdicts(piped), verdicts(both));
    const char *alone =
        "icrc3-audit reconcile $C/%s/final --journal $C/%s/journal.jsonl --profile %s" KEY;
    EXPECT_TEXT(verdicts(both),
                TEXT("%s; %s", verdicts(shell(alone, "dfinity", "dfinity", "dfinity")),
                     verdicts(shell(alone, "motoko", "motoko", "motoko --window 30h"))));
    EXPECT_TEXT(verdicts(recheck("b")), verdicts(both));
}

Test(settings, a_slip_is_an_error) {
    const char *const cases[][2] = {
        {"'windw':'30h'", "windw"}, {"'window':'30'", "window"}, {"'profile':'motoku'", "motoku"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_settings(cases[i][0]);
        Run run = shell(TREASURY " --settings settings");
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, cases[i][1]);
    }
}
