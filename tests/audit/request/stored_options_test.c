#include "tests/support/scenario.h"

#define OPTIONS "'journal':'../j','root_key':'../root.der'"
#define LEDGERS "'$L':{'archive':'../a','profile':'dfinity'}"

static void write_settings(const char *options, const char *ledgers) {
    write_journal("conf/s", TEXT("{'format':3,'options':{%s},'ledgers':{%s}}", options, ledgers));
}

static Run with_settings(const char *arguments) {
    return shell("icrc3-audit %s --settings conf/s --format json", expand(arguments));
}

Test(stored_options, a_settings_file_is_all_that_a_command_needs) {
    play((Scenario){.verdicts = ABSENT});
    write_settings(OPTIONS ",'format':'json','sample':5,'only':['resend','ask']", LEDGERS);
    Run run = shell("icrc3-audit reconcile --settings conf/s");
    EXPECT_TEXT(verdicts(run), ABSENT);
    EXPECT_TEXT(text_at(run.json, "command"), "icrc3-audit reconcile --settings conf/s");
    EXPECT_TEXT(verdicts(shell("cd conf && cat s | icrc3-audit reconcile --settings /dev/stdin")),
                ABSENT);
    EXPECT_EXIT(with_settings("verify"), 0);
    EXPECT_EXIT(with_settings("show --block 1"), 0);
}

Test(stored_options, the_printed_settle_command_is_short_and_checked_against_the_archive) {
    play((Scenario){{BLOCK("op:'xfer',from:[A],to:[B],amt:500")}, .verdicts = "absent ask 8"});
    write_file("log", BYTES(""));
    write_settings(OPTIONS ",'settlements':'../log','unique_memos':true", LEDGERS);
    Run line = shell("icrc3-audit reconcile --settings conf/s | grep -o 'icrc3-audit.*not-orig.*'");
    EXPECT_TEXT(line.out, "icrc3-audit settle --settings conf/s --intent a --not-original 3 "
                          "--reason 'block 3 is another payment'\n");
    EXPECT_EXIT(shell("%s", line.out), 0);
    EXPECT_PART(shell("cat log").out, "tip_hash");
    EXPECT_TEXT(verdicts(with_settings("reconcile")), ABSENT);
}

Test(stored_options, the_command_line_overrides_an_entry_and_that_the_options) {
    play((Scenario){.verdicts = ABSENT});
    write_settings(OPTIONS ",'window':'5d','margin':'1s'", "'$L':{'archive':'../a','window':'6d'}");
    Run stored = with_settings("reconcile");
    EXPECT_TEXT(text_at(stored.json, "ledgers.0.window"), "518400000000000");
    EXPECT_TEXT(text_at(stored.json, "ledgers.0.margin"), "1000000000");
    EXPECT_TEXT(text_at(with_settings("reconcile --window 7d").json, "ledgers.0.window"),
                "604800000000000");
    EXPECT_PART(with_settings("reconcile --journal other").err, "other: cannot open");
    EXPECT_PART(with_settings("reconcile elsewhere").err, "elsewhere: cannot open");
    write_journal("conf/s", "{'format':2,'ledgers':{'$L':{'window':'6d'}}}");
    EXPECT_TEXT(text_at(audit("verify a --settings conf/s --window 7d").json, "ledgers.0.window"),
                "518400000000000");
}

Test(stored_options, a_typed_column_goes_before_those_of_the_file) {
    play((Scenario){{ORIGINAL}, .verdicts = FOUND});
    write_journal("j", "id,payee,sum,net,created_at_time\na,$B,900,500,$T\n");
    write_settings(OPTIONS ",'column':['to=payee','amount=sum'],'set':['caller=$A',"
                           "'method=icrc1_transfer'],'ledger':'$L'",
                   LEDGERS);
    EXPECT_TEXT(verdicts(with_settings("reconcile --column amount=net")), FOUND);
    EXPECT_EXIT(with_settings("reconcile"), 1);
    shell("sed -i 's/to=payee/&\",\"key=nothing/' conf/s");
    EXPECT_PART(with_settings("reconcile").err, "key=nothing");
}

Test(stored_options, a_command_of_one_archive_takes_that_of_its_ledger) {
    play((Scenario){.verdicts = ABSENT});
    write_settings(OPTIONS, TEXT(LEDGERS ",'%s':{'archive':'none'}",
                                 principal_text((Principal[]){principal_named('M')}).text));
    EXPECT_PART(with_settings("show --block 1").err, "choose with --ledger");
    EXPECT_EXIT(with_settings("show --block 1 --ledger $L"), 0);
}

Test(stored_options, a_slip_is_an_error) {
    const char *const cases[][3] = {
        {"'jornal':'j'", LEDGERS, "conf/s: options: jornal: no command has such an option"},
        {"'root-key':'k'", LEDGERS, "is written as root_key"},
        {OPTIONS ",'complete':'yes'", LEDGERS, "complete: expected true or false"},
        {OPTIONS ",'settings':'s'", LEDGERS, "cannot name another"},
        {OPTIONS ",'sample':1,'sample':2", LEDGERS, "sample"},
        {"'journal':''", LEDGERS, "journal: expected a path"},
        {"", LEDGERS, "reconcile needs --journal"},
        {OPTIONS, "'$L':{}", "reconcile needs its ARCHIVE"},
        {OPTIONS, "'$L':{'archive':['a']}", "archive: expected text"},
        {OPTIONS, "'ckBTC':{'archive':'../a'}", "names a ledger of mainnet"},
    };
    play((Scenario){.verdicts = ABSENT});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_settings(cases[i][0], cases[i][1]);
        Run run = with_settings("reconcile");
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, cases[i][2]);
    }
    write_journal("conf/s", "{'format':2,'options':{" OPTIONS "}}");
    EXPECT_PART(with_settings("reconcile a").err, "need \"format\": 3");
}

Test(stored_options, a_bundle_carries_nothing_that_leads_out_of_it) {
    play((Scenario){.verdicts = ABSENT});
    write_settings(OPTIONS ",'window':'5d','output':'../report','bundle':'../b','margin':'1s'",
                   "'$L':{'archive':'../a','profile':'dfinity','window':'30h','url':'secret'}");
    EXPECT_EXIT(with_settings("reconcile"), 0);
    EXPECT_EXIT(shell("rm -r a j conf report root.der; grep -rE 'secret|\\.\\./' b"), 1);
    Run again = shell("cd b && $(grep '^ *icrc3-audit' README.txt) --format json");
    EXPECT_TEXT(verdicts(again), ABSENT);
    EXPECT_TEXT(text_at(again.json, "ledgers.0.margin"), "1000000000");
    EXPECT_TEXT(again.out, shell("cat b/report.json").out);
}

Test(stored_options, a_case_takes_its_options_but_writes_nothing) {
    play((Scenario){.verdicts = ABSENT});
    write_settings(OPTIONS ",'record':true", LEDGERS);
    write_journal("case.json",
                  "{'format':2,'archive':'a','journal':'j','options':{'settings':'conf/s'}}");
    EXPECT_EXIT(shell("icrc3-audit corpus . --update"), 0);
    EXPECT_PART(shell("cat case.json").out, "absent");
}
