/* Journals as people hold them: a database's table, signed messages, and their slips of form. */
#include "decoders/io/folder.h"
#include "tests/support/scenario.h"

#define RECORDS "$C/records"
#define RECONCILE                                                                                  \
    "icrc3-audit reconcile " RECORDS                                                               \
    "/final --root-key $C/test-root-key.der --profile dfinity --unique-memos --send-lifetime 10m "
#define MAPPED RECONCILE "--settings " RECORDS "/withdrawals-settings.json "
#define TABLE RECORDS "/a-withdrawals-table.csv"

static void expect_six_withdrawals(const char *producer) {
    Run run = shell("%s | " MAPPED "--journal - --format json", producer);
    EXPECT_TEXT(verdicts(run),
                FOUND "; " FOUND "; " FOUND "; " FOUND "; absent resend 9; absent resend 9");
    EXPECT_TEXT(text_at(run.json, "payments.0.resend.amount"), "98123000000");
}

/* These are PostgreSQL 15's own output of six of the recorded rows. */
Test(records, every_layout_of_psql) {
    Paths layouts = {0};
    MUST(folder_list(SOURCE_FOLDER "/tests/audit/journal/psql", &layouts, &test_error));
    cr_expect_eq(layouts.count, 7);
    FOR_EACH (path, layouts)
        expect_six_withdrawals(TEXT("cat '%s'", *path));
}

Test(records, every_layout_of_sqlite3) {
    const char *const modes[] = {"csv", "list", "tabs", "column", "box", "table", "markdown"};
    shell("sed -n '1,5p;16p;18p' " TABLE " >w.csv");
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        expect_six_withdrawals(TEXT(
            "sqlite3 :memory: '.import --csv w.csv w' '.mode %s' '.headers on' 'select * from w'",
            modes[i]));
}

Test(records, numbers_and_words_as_spreadsheets_and_keyboards_leave_them) {
    expect_six_withdrawals("(echo '```'; sed -n '1,5p;16p;18p' " TABLE
                           "; echo '```') | sed 's/,16.17000000,/,1.617000000E+01,/; "
                           "s/,0.00010000,/,1E-04,/; s/,TKA,/,TKA.,/; s/,120.06/,\xef\xbc\x91"
                           "20.06/'");
    Run rounded =
        shell("sed 's/,16.17000000,/,1.62E+01,/' " TABLE " | " MAPPED "--journal - --format json");
    EXPECT_TEXT(text_at(rounded.json, "intents.0.action"), "ask");
}

Test(records, the_printed_command_needs_only_its_capitals) {
    Run refused = shell(RECONCILE "--journal " TABLE);
    EXPECT_EXIT(refused, 2);
    EXPECT_PART(
        refused.err,
        "no column named method, ledger, caller, to. Its columns are \"id\", \"request_ref\"");
    const char *command = strstr(refused.err, "run it: ") + strlen("run it: ");
    Run completed = shell("%.*s$(jq -r .set.caller " RECORDS "/withdrawals-settings.json)",
                          (int)(strstr(command, "PRINCIPAL") - command), command);
    EXPECT_PART(completed.out, "30 payments: 8 to send again, 22 done.");
}

Test(records, a_mapping_goes_into_a_bundle_and_a_case) {
    Run run =
        shell("cat " TABLE " | " MAPPED "--journal - --column key=id --bundle b --format json");
    EXPECT_TEXT(text_at(run.json, "intents.0.key"), "7001");
    EXPECT_TEXT(verdicts(shell("cd b && eval \"$(grep '^    icrc3' README.txt) --format json\"")),
                verdicts(run));
    write_journal("b/case.json", "{'format':1,'archive':'archive','journal':'journal','options':{'"
                                 "root_key':'root-key.der','settings':'settings.json','column':['"
                                 "key=id'],'unique_memos':true,'send_lifetime':'10m'}}");
    EXPECT_EXIT(shell("icrc3-audit corpus b --update"), 0);
    EXPECT_PART(text_at(read_json("b/case.json"), "expected.intents"),
                quoted("'status':'absent','action':'resend'"));
}

Test(records, only_lists_less_and_totals_the_same) {
    Run run = shell(MAPPED "--journal " TABLE " --only resend --format json");
    cr_expect_eq(node_at(run.json, "intents")->count, 8);
    EXPECT_TEXT(text_at(run.json, "payments.0.done.count"), "22");
    EXPECT_TEXT(
        shell(MAPPED "--journal " TABLE " --only resend --format csv | grep -c ,resend,.*,0x57442d")
            .out,
        "8\n");
    Run again = shell(MAPPED "--journal " TABLE
                             " --only resend --format json | jq -c '.intents[].call' | " RECONCILE
                             "--journal - --format json");
    EXPECT_TEXT(text_at(again.json, "intents.7.call"), text_at(run.json, "intents.7.call"));
}

Test(records, a_shared_fault_is_given_once_with_its_option) {
    const char *const cases[][2] = {{"s/+00//g", "--time-zone UTC"},
                                    {"s/.x5744[0-9a-f]*/WD/", "--column memo_text=memo"},
                                    {"s/TKA/TKB/", "nor the symbol of an archive"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = shell("sed '%s' " TABLE " | " MAPPED "--journal - --all | grep -cF -e \"%s\"",
                        cases[i][0], cases[i][1]);
        EXPECT_TEXT(run.out, "1\n");
    }
    EXPECT_PART(shell("sed 's/+00//g' " TABLE " | " MAPPED "--journal - --time-zone UTC").out,
                "8 to send again, 22 done.");
}

Test(records, what_stops_the_run) {
    const char *const cases[][2] = {
        {"cat " TABLE " | " MAPPED "--journal - --column block=blokc",
         "--column block=blokc: no table"},
        {"cat " TABLE " | " MAPPED "--journal - --set colour=red", "--set colour"},
        {"sed '1s/,amount,/,amount €,/' " TABLE " | " MAPPED "--journal -",
         "no column named amount."},
        {"sed '1s/,amount,/,amount (TKA),/' " TABLE " | " MAPPED "--journal -",
         "--column 'amount_tokens=amount (TKA)'"},
        {"(sed -n 2p " TABLE "; cat " TABLE ") | " MAPPED "--journal -",
         "line 1 stands above the header"},
        {"tar -cf t -C " RECORDS " cases.json; " MAPPED "--journal t", "it is a tar file"},
        {"tar -cf t -C " RECORDS " final; icrc3-audit verify t", "it is a tar file"},
        {"icrc3-audit verify " RECORDS "/final --format xlsx --output x; " MAPPED "--journal x",
         "the header has no column named id"},
        {"echo '{\"log_length\":1,\"transactions\":[]}' >t; icrc3-audit verify t",
         "get_transactions, which has no hashes"},
        {"sed 's/\"request_id\": *\"c/\"request_id\":\"d/' " RECORDS
         "/a-dfx-message.json | " RECONCILE "--journal -",
         "the file was changed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = shell("%s", cases[i][0]);
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, cases[i][1]);
    }
}

Test(records, the_reports_own_table_of_decisions_is_read_back) {
    const char *options = "--journal " RECORDS "/decisions-in-bulk.jsonl --settlements log "
                          "--root-key $C/test-root-key.der --profile dfinity";
    shell(
        "icrc3-audit reconcile " RECORDS
        "/final %s --format decisions | sed -E '2,6s/,,,,(.([0-9]+))/,Succeeded,\\2,,\\1/' >table",
        options);
    EXPECT_PART(shell("icrc3-audit settle --archive " RECORDS
                      "/final %s --decisions table --reason seen",
                      options)
                    .out,
                "Recorded 5 decisions; 1 row has no outcome yet.");
    EXPECT_PART(shell("icrc3-audit reconcile " RECORDS "/final %s", options).out,
                "6 payments: 1 to decide, 5 done");
}

#define DECIMALS "id,ledger,caller,method,to,amount,created_at_time\n"
#define PAYS(id, amount) id ",$L,$A,icrc1_transfer,$C," amount ",$T\n"

SCENARIO(records, a_whole_number_among_decimals_is_not_sent,
         .journal = DECIMALS PAYS("a", "5") PAYS("b", "1.25") PAYS("c", "2.5"),
         .verdicts = "absent ask 8; unreadable ask 1; unreadable ask 1",
         .shows = {{"intents.1.reason", "--column amount_tokens=amount"}})

Test(records, set_and_tokens_in_json) {
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':2}");
    play((Scenario){
        .blocks = {ORIGINAL},
        .journal =
            "{'id':'a','ledger':'t','arg':{'to':'$B','amount_tokens':5.00,'created_at_time':$T}}",
        .options = "--set caller=$A --set method=icrc1_transfer",
        .verdicts = FOUND});
}
