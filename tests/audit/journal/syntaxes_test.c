/* Journals as records and as logs. */
#include "tests/support/scenario.h"

#define SET "--profile dfinity --set ledger=$L --set caller=$A --set method=icrc1_transfer "
#define FLAT "'id':'a','to':'$B','amount':500,'created_at_time':$T"
#define LOG "start\n[1] pay a: 500 to $B at $T\n"
#define PATTERN                                                                                    \
    "--pattern 'pay (?<id>.): (?<amount>[0-9]+) to (?<to>[^ ]+) at (?<created_at_time>.*)' "
#define PAID "ts:$T+3s,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:$T}"
#define FINDS(name, text, more)                                                                    \
    SCENARIO(syntaxes, name, .blocks = {PAID}, .journal = (text), .options = SET more,             \
             .verdicts = FOUND)

FINDS(flat_json, "[{" FLAT "}]", "")
FINDS(a_record_is_never_a_second_header, "{" FLAT ",'x':'fee','y':'memo','z':'key'}", "")
FINDS(candid_with_an_account,
      "(variant { Ok = vec { record { n = 7 : nat; call = record { to = record { owner = "
      "principal '$B'; subaccount = null }; amount = 5_00; stamp = opt ($T : nat64) } } } })",
      "--column id=n --column to=call.to --column amount=call.amount "
      "--column created_at_time=call.stamp")
FINDS(a_column_makes_a_table_of_entries,
      "{'ref':'a','arg':{'to':'$B','amount':500,'created_at_time':$T}}",
      "--column id=ref --column to=arg.to --column amount=arg.amount "
      "--column created_at_time=arg.created_at_time")
FINDS(big_integers_of_javascript, "[{'id':'a','to':'$B','amount':'500n','created_at_time':$T}]", "")
SCENARIO(syntaxes, a_log, .blocks = {PAID}, .journal = LOG, .options = SET PATTERN,
         .verdicts = FOUND, .shows = {{"unmatched_lines", "1"}})

/* The call did not execute, and its payer is known on this ledger. */
#define ABSENT_FROM(name, text, verdict)                                                           \
    SCENARIO(syntaxes, name, .blocks = {BLOCK("op:'xfer',from:[A],to:[C],amt:7")},                 \
             .journal = (text), .options = SET, .verdicts = (verdict))

ABSENT_FROM(other_fields_do_no_harm, "{'n':1,'rows':[{" FLAT ",'x1234':'void'}]}", ABSENT)
ABSENT_FROM(a_nested_status, "{" FLAT ",'x':{'status':'void','n':1}}", "absent ask 8")
ABSENT_FROM(a_hashed_name_may_be_a_status, "{" FLAT ",'1_234_567':'void'}", "absent ask 8")
ABSENT_FROM(a_ledger_beside_the_list, "{'of':'ryjl3-tyaaa-aaaaa-aaaba-cai','rows':[{" FLAT "}]}",
            "absent ask 8")

SCENARIO(syntaxes, a_wrapped_number_gets_its_option, .journal = "{" FLAT ",'fee':{'e8s':5}}",
         .options = SET, .verdicts = "unreadable ask 1",
         .shows = {{"intents.0.reason", "--column fee=fee.e8s"}})
SCENARIO(syntaxes, a_fault_names_the_field, .journal = "{" FLAT ",'block':['5','6']}",
         .options = SET, .verdicts = "unreadable ask 1",
         .shows = {{"intents.0.reason", "line 1, field block"}})

#define RECONCILE "icrc3-audit reconcile a --root-key root.der --journal j " SET

static Run run_on(const char *journal, const char *options) {
    write_file("j", bytes_of_text(quoted(expand(journal))));
    return shell("%s %s", expand(RECONCILE), options);
}

static void set_up(void) {
    play((Scenario){.blocks = {BLOCK(TX ",memo:#01")}, .verdicts = SUSPECT});
}

Test(syntaxes, nothing_is_passed_over, .init = set_up) {
    const char *const cases[][3] = {
        {"{'ok':[{" FLAT "}]}\n{'err':'try again'}", "", "line 2: the row has no id"},
        {"[{" FLAT "},{'note':'x'}]", "", "line 1, record 2: the row has no id"},
        {"{'ok':[]}", "--column id=n", "it holds no call"},
        {"{'id':1,'amount':5,'to':{'owner':'$B','subaccount':'"
         "0000000000000000000000000000000000000000000000000000000000000001'}}",
         "--column to=to.owner", "but not to.subaccount"},
        {"WARNING: no .did, so\n(vec {})", "", "Candid text starts on line 2"},
        {"{" FLAT ",'memo_text':['a','b']}", "", "holds several values"},
        {"{" FLAT ",'memo_text':{'a':1,'b':2}}", "", "holds several values"},
        {"start\n", PATTERN, "matches none of its 1 line"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_on(cases[i][0], cases[i][1]);
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, cases[i][2]);
    }
}

Test(syntaxes, the_pattern_goes_where_the_journal_does, .init = set_up) {
    Run run = run_on(LOG, PATTERN "--bundle b --format json");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(run.out, "--pattern 'pay (?<id>.)");
    EXPECT_EXIT(shell("grep -rqF -e \"--pattern 'pay\" b --exclude='report.*'"), 0);
}

Test(syntaxes, no_report_replaces_one, .init = set_up) {
    const char *const journals[] = {LOG,
                                    TEXT("%s<13>paid $B: 5\n", repeat("<13>nothing yet\n", 10000)),
                                    "{'ok':[{\n'who':'$B',\n'units':'5'}]}",
                                    "(vec { record {\nwho = principal '$B';\nunits = 5 } })"};
    for (size_t i = 0; i < COUNT_OF(journals); i++) {
        write_file("f", bytes_of_text(quoted(expand(journals[i]))));
        EXPECT_PART(shell("icrc3-audit verify a --root-key root.der --output f").err,
                    "this looks like a journal");
    }
    write_file("f", bytes_of_text(quoted("[{'intent':'a','outcome':'failed'}]")));
    EXPECT_PART(shell("icrc3-audit verify a --root-key root.der --output f").err, "has a decision");
    write_file("f", bytes_of_text(TEXT("%s%s\nThis report rests on\n", expand(LOG),
                                       repeat("a long report\n", 10000))));
    EXPECT_EXIT(shell("icrc3-audit verify a --root-key root.der --output f"), 0);
}
