/* What a released version wrote still opens. */
#include "tests/support/harness.h"

#define IN_RELEASE "cd '" SOURCE_FOLDER "/tests/released/%s' && "

/* `held_back` got `resend` then, which it had not earned: a block resembles it, and the archive
 * does not reach over its look-back. */
static void expect_bundle(const char *version, const char *held_back) {
    Run again = shell(
        IN_RELEASE "cd bundle && eval \"$(grep '^    icrc3' README.txt) --format json\"", version);
    Run stored = shell(IN_RELEASE "cat bundle/report.json", version);
    FOR_CHILDREN (intent, node_at(stored.json, "intents")) {
        const char *id = text_at(intent, "id");
        const Node *now = node_at(again.json, "intents")->first;
        while (strcmp(text_at(now, "id"), id) != 0)
            now = now->next;
        EXPECT_TEXT(text_at(now, "status"), text_at(intent, "status"));
        EXPECT_TEXT(text_at(now, "action"),
                    strcmp(id, held_back) == 0 ? "ask" : text_at(intent, "action"));
    }
    EXPECT_TEXT(text_at(again.json, "settlement_log"), text_at(stored.json, "settlement_log"));
    EXPECT_TEXT(text_at(again.json, "inputs"), text_at(stored.json, "inputs"));
}

Test(released, a_bundle_gives_every_verdict_and_record_again) {
    expect_bundle("0.1.0", "pay-0064");
    expect_bundle("0.2.0", "");
}

Test(released, a_case_gives_what_it_gave) {
    Run run = shell(IN_RELEASE "icrc3-audit corpus . --format json", "0.2.0");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "case_counts.passed"), "1");
}

Test(released, a_case_differs_only_in_a_resend_that_was_not_earned) {
    const Node *notes = node_at(
        shell(IN_RELEASE "icrc3-audit corpus . --format json", "0.1.0").json, "cases.0.notes");
    cr_assert_eq(notes->count, 2);
    EXPECT_TEXT(text_at(notes, "0"), "intents.pay-0064.action: expected resend, now ask");
    EXPECT_PART(text_at(notes, "1"), "possible_repeat pay-0064 261");
}

#define UNMAPPED                                                                                   \
    "icrc3-audit reconcile archive --root-key root-key.der --profile dfinity --set amount=900 "    \
    "--format json --settlements unmapped/of-%s.jsonl"

static void expect_settled(const char *form, size_t count) {
    Run run = shell(IN_RELEASE UNMAPPED " --journal unmapped/journal.%s", "0.2.0", form, form);
    cr_assert_eq(node_at(run.json, "intents")->count, count);
    cr_expect_eq(node_at(run.json, "settlement_log.warnings")->count, 0);
    FOR_CHILDREN (intent, node_at(run.json, "intents")) {
        EXPECT_TEXT(text_at(intent, "settlement.outcome"), "failed");
        EXPECT_TEXT(text_at(intent, "action"), "resend");
    }
}

Test(released, a_settlement_applies_once_its_method_is_mapped) {
    expect_settled("csv", 4);
    expect_settled("jsonl", 2);
}

Test(released, such_a_settlement_is_stale_if_the_payee_has_changed) {
    Run run = shell(IN_RELEASE "sed s/0xdd/0xee/ unmapped/journal.csv | " UNMAPPED " --journal -",
                    "0.2.0", "csv");
    cr_expect_eq(node_at(run.json, "settlement_log.warnings")->count, 2);
}

Test(released, a_cash_books_columns_that_were_not_read_still_are_not) {
    Run again = shell(
        IN_RELEASE "cd books && eval \"$(grep '^    icrc3' README.txt) --format json\"", "0.2.0");
    Run stored = shell(IN_RELEASE "cat books/report.json", "0.2.0");
    EXPECT_EXIT(again, 0);
    EXPECT_TEXT(text_at(again.json, "cash_book.matched"),
                text_at(stored.json, "cash_book.matched"));
}
