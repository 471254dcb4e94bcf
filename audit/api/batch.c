/* The public header's batch audit. */
#include "audit/api/publish.h"
#include "audit/run.h"

bool icrc3_audit(const icrc3_options *options, icrc3_report **report, icrc3_error *error) {
    Error cause;
    Report *result = calloc(1, sizeof *result);
    bool ok = !result            ? FAIL_MEMORY(&cause)
              : options->journal ? run_reconcile(options, (TimeField){0}, result, &cause)
                                 : run_verify(options, result, &cause);
    if (!ok)
        icrc3_report_free(result);
    *report = ok ? result : NULL;
    return publish_outcome(ok, &cause, error);
}

bool icrc3_report_verified(const icrc3_report *report) {
    return !report->settings.uncertified && !report_failed_verification(report);
}

const char *icrc3_report_problem(const icrc3_report *report, size_t index) {
    FOR_EACH (ledger, report->ledgers) {
        const Problems *problems = &ledger->proof.problems;
        if (index < problems->count)
            return problems->items[index].message;
        index -= problems->count;
    }
    return index < report->log.problems.count ? report->log.problems.items[index].message : NULL;
}

bool icrc3_report_intent(const icrc3_report *report, size_t index, icrc3_intent *intent) {
    static const icrc3_action actions[] = {
        [ACTION_ASK] = ICRC3_ASK,
        [ACTION_WAIT] = ICRC3_WAIT,
        [ACTION_DONE] = ICRC3_DONE,
        [ACTION_RESEND] = ICRC3_RESEND,
    };
    *intent = (icrc3_intent){0};
    if (index >= report->judgements.count)
        return false;
    const Judgement *judgement = &report->judgements.items[index];
    intent->id = judgement->intent->id;
    intent->action = actions[judgement->action];
    publish_verdict(&judgement->verdict, &intent->verdict);
    return true;
}

bool icrc3_report_finding(const icrc3_report *report, size_t index, icrc3_finding *finding) {
    const Finding *found = index < report->findings.count ? &report->findings.items[index] : NULL;
    *finding =
        found ? (icrc3_finding){finding_kind_name(found->kind), found->message, found->resolved}
              : (icrc3_finding){0};
    return found != NULL;
}

void icrc3_report_free(icrc3_report *report) {
    if (report)
        report_free(report);
    free(report);
}
