#include "tests/support/harness.h"

/* The two promises: what a released version wrote still opens, and its programs still run. */
#define RELEASED "cd '" SOURCE_FOLDER "/tests/released/0.1.0' && "

Test(released, its_case_gives_what_it_gave) {
    Run run = shell(RELEASED "icrc3-audit corpus . --format json");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "case_counts.passed"), "1");
}

Test(released, its_bundle_gives_every_verdict_and_record_again) {
    Run again =
        shell(RELEASED "cd bundle && eval \"$(grep '^    icrc3' README.txt) --format json\"");
    Run stored = shell(RELEASED "cat bundle/report.json");
    FOR_CHILDREN (intent, node_at(stored.json, "intents")) {
        const Node *now = node_at(again.json, "intents")->first;
        while (strcmp(text_at(now, "id"), text_at(intent, "id")) != 0)
            now = now->next;
        EXPECT_TEXT(text_at(now, "status"), text_at(intent, "status"));
        EXPECT_TEXT(text_at(now, "action"), text_at(intent, "action"));
    }
    EXPECT_TEXT(text_at(again.json, "settlement_log"), text_at(stored.json, "settlement_log"));
    EXPECT_TEXT(text_at(again.json, "inputs"), text_at(stored.json, "inputs"));
}

Test(released, a_program_built_against_its_header) {
    Run run = shell(RELEASED "released-program | diff - program.txt");
    EXPECT_EXIT(run, 0);
}
