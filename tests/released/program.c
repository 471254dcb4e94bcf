/* Uses each struct and function of the header of 0.1.0, and prints what it gets. */
#include <icrc3_audit.h>

#include <inttypes.h>
#include <stdio.h>

static int audit(void) {
    const char *archive = "archive";
    icrc3_options options = {.archives = &archive,
                             .archive_count = 1,
                             .journal = "journal.jsonl",
                             .root_key = "root-key.der",
                             .settlements = "settlements.jsonl",
                             .settings = "settings.json",
                             .threads = 1};
    icrc3_report *report = NULL;
    icrc3_intent intent;
    icrc3_finding finding;
    if (!icrc3_audit(&options, &report, NULL))
        return 1;
    printf("verified %d, problem %d\n", icrc3_report_verified(report),
           icrc3_report_problem(report, 0) != NULL);
    for (size_t i = 0; icrc3_report_intent(report, i, &intent); i++)
        printf("%s: status %d, action %d, block %" PRIu64 "\n", intent.id, intent.verdict.status,
               intent.action, intent.verdict.block);
    for (size_t i = 0; i < 2 && icrc3_report_finding(report, i, &finding); i++)
        printf("%s, resolved %d\n", finding.kind, finding.resolved);
    icrc3_report_free(report);
    return 0;
}

static int judge(void) {
    static const char argument[] =
        "{\"to\": \"aaaaa-aa\", \"amount\": 5, \"created_at_time\": 1790000000000000000}";
    icrc3_call call = {icrc3_mapped_methods()[0],
                       {ICRC3_JSON, argument, sizeof argument - 1},
                       "2vxsx-fae",
                       NULL,
                       "dfinity"};
    icrc3_history history = {.log_length = 7, .floor = 7, .ledger_time = 1800000000000000000};
    icrc3_transaction *transaction = NULL;
    icrc3_verdict verdict;
    icrc3_error error;
    if (!icrc3_map_call(&call, &transaction, &error) ||
        !icrc3_judge(transaction, &history, &verdict, &error))
        return 1;
    printf("%s of %s: %s at %" PRIu64 "\n", icrc3_transaction_field(transaction, "btype"),
           icrc3_transaction_field(transaction, "amt"), verdict.closed_by, verdict.clock);
    icrc3_transaction_free(transaction);
    return 0;
}

int main(void) {
    return audit() || judge();
}
