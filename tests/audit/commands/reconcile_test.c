/* Incidents played on real ledger builds, against what really happened in them. */
#include "tests/support/harness.h"

static const char *double_payments(const Node *findings) {
    Buffer text = {0};
    FOR_CHILDREN (finding, findings)
        if (strstr(text_at(finding, "kind"), "_twice"))
            buffer_printf(&text, "%s %s; ", text_at(finding, "kind"), text_at(finding, "intents"));
    return arena_adopt(&test_arena, &text);
}

static void check_export(const char *name, const char *export) {
    const Node *truth = read_json(TEXT("%s/%s/truth.json", CORPORA, name));
    Run run = shell("icrc3-audit reconcile $C/%s/%s --journal $C/%s/journal.jsonl --profile %s "
                    "--root-key $C/test-root-key.der --format json",
                    name, export, name, text_at(truth, "profile"));
    EXPECT_EXIT(run, 1);
    EXPECT_TEXT(text_at(run.json, "ledgers.0.verified"), "true");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.log_length"),
                text_at(truth, TEXT("exports.%s.log_length", export)));
    EXPECT_TEXT(text_at(run.json, "ledgers.0.certified_time"),
                text_at(truth, TEXT("exports.%s.certified_time", export)));
    cr_assert_eq(node_at(run.json, "intents")->count, node_at(truth, "intents")->count);
    EXPECT_TEXT(double_payments(node_at(run.json, "findings")),
                double_payments(node_at(truth, "findings")));
    FOR_CHILDREN (intent, node_at(run.json, "intents")) {
        const char *id = text_at(intent, "id");
        const Node *story = node_field(node_at(truth, "intents"), id);
        const char *status = text_at(story, export);
        EXPECT_TEXT(TEXT("%s %s", id, text_at(intent, "status")), TEXT("%s %s", id, status));
        if (strcmp(status, "found") == 0)
            EXPECT_TEXT(text_at(intent, "block"), text_at(story, "executed_in.0"));
    }
}

#define RECORDING(name, folder)                                                                    \
    Test(recorded, name) {                                                                         \
        check_export(folder, "early");                                                             \
        check_export(folder, "final");                                                             \
    }

RECORDING(dfinity, "dfinity")
RECORDING(dfinity_u256, "dfinity-u256")
RECORDING(dfinity_legacy, "dfinity-legacy")
RECORDING(dfinity_upgrade, "dfinity-upgrade")
RECORDING(cycles, "cycles")
RECORDING(motoko, "motoko")

Test(recorded, motoko_miscertified_fails) {
    Run run =
        shell("icrc3-audit reconcile $C/motoko/miscertified --journal $C/motoko/journal.jsonl "
              "--profile motoko --root-key $C/test-root-key.der --format json");
    EXPECT_EXIT(run, 3);
    EXPECT_TEXT(text_at(run.json, "ledgers.0.problems.0.kind"), "tree_not_certified");
    EXPECT_TEXT(text_at(run.json, "summary.ambiguous"), "71");
}

Test(recorded, mainnets_key_does_not_verify_the_test_network) {
    Run run = shell("icrc3-audit verify $C/dfinity/final");
    EXPECT_EXIT(run, 3);
    EXPECT_PART(run.out, "mainnet's root key; for another network, give its key with --root-key");
}
