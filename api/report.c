/* The public header's ways to read a report. */
#include "api/job.h"
#include "api/publish.h"
#include "audit/commands/commands.h"

/* NULL for any other command. */
static const ReconcileResult *reconciled(const icrc3_report *report) {
    return report->result->command == &reconcile_command ? (const ReconcileResult *)report->result
                                                         : NULL;
}

icrc3_outcome icrc3_report_outcome(const icrc3_report *report) {
    return result_outcome(report->result);
}

typedef struct {
    const Result *result;
    const char *format;
    FILE *stream;
} Order;

static bool write_report(void *context, Error *error) {
    const Order *order = context;
    const Result *result = order->result;
    const Format *format = NULL;
    bool is_file = fileno(order->stream) >= 0;
    return format_find(order->format, view_find(result->command->usage.name), &format, error) &&
           (!is_file || files_check_stream(result->files, order->stream, "the stream", error)) &&
           job_write(format, result, (Destination){.stream = order->stream}, "the stream", error);
}

bool icrc3_report_write(const icrc3_report *report, const char *format, FILE *stream,
                        icrc3_error *error) {
    Heap heap = {0};
    Error cause;
    bool ok = heap_run(&heap, write_report, &(Order){report->result, format, stream}, &cause);
    heap_free(&heap);
    return publish_outcome(ok, &cause, error);
}

bool icrc3_report_verified(const icrc3_report *report) {
    return result_is_verified(report->result);
}

const char *icrc3_report_problem(const icrc3_report *report, size_t index) {
    const Problem *problem = result_problem(report->result, index);
    return problem ? problem->message : NULL;
}

bool icrc3_report_intent(const icrc3_report *report, size_t index, icrc3_intent *intent) {
    static const icrc3_action actions[] = {
        [ACTION_ASK] = ICRC3_ASK,       [ACTION_WAIT] = ICRC3_WAIT,     [ACTION_DONE] = ICRC3_DONE,
        [ACTION_RESEND] = ICRC3_RESEND, [ACTION_UNSENT] = ICRC3_UNSENT,
    };
    const ReconcileResult *result = reconciled(report);
    *intent = (icrc3_intent){0};
    if (!result || index >= result->calls.judgements.count)
        return false;
    const Judgement *judgement = &result->calls.judgements.items[index];
    intent->id = id_of(judgement->facts);
    intent->action = actions[judgement->action];
    publish_verdict(&judgement->facts->verdict, judgement->facts->words.reason, &intent->verdict);
    return true;
}

bool icrc3_report_finding(const icrc3_report *report, size_t index, icrc3_finding *finding) {
    const Findings *findings = &report->result->findings;
    const Finding *found = index < findings->count ? &findings->items[index] : NULL;
    *finding =
        found ? (icrc3_finding){finding_kind_name(found->kind), found->message, found->resolved}
              : (icrc3_finding){0};
    return found != NULL;
}

void icrc3_report_free(icrc3_report *report) {
    publish_free(report);
}
