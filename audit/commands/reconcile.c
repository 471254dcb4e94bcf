#include "audit/commands/commands.h"
#include "audit/payments/standing.h"
#include "audit/payments/steps.h"

bool reconcile_open(ReconcileResult *result, bool will_write, Error *error) {
    Result *base = &result->base;
    Reconciliation *calls = &result->calls;
    JournalContext context = {&base->ledgers, &base->settings,
                              request_command(base->request, lasting())};
    if (!result_open_ledgers(base, error) ||
        !reconciliation_read(calls, base->files, base->request->values[OPTION_JOURNAL], &context,
                             error) ||
        !mapping_check_used(&base->settings.mapping, error) ||
        !result_open_log(base, will_write, error))
        return false;
    settlements_bind(&base->log, &calls->journal, &calls->judgements);
    return true;
}

bool reconcile_judge(ReconcileResult *result, const BlockIds *pending, Error *error) {
    Result *base = &result->base;
    return judge_all(&result->calls.judgements, &base->ledgers, &base->settings, pending,
                     &base->findings, error);
}

static bool read_only(const Request *request, bool is_listed[ACTION_RESEND + 1], Error *error) {
    for (Action action = 0; action <= ACTION_RESEND; action++)
        is_listed[action] = !request->values[OPTION_ONLY];
    FOR_VALUES (name, request, OPTION_ONLY) {
        Action action = 0;
        while (action <= ACTION_RESEND && strcmp(*name, action_name(action)) != 0)
            action++;
        if (action > ACTION_RESEND)
            return FAIL(error, "--only: expected done, resend, wait or ask, found \"%s\"", *name);
        is_listed[action] = true;
    }
    return true;
}

static bool run(Result *base, Error *error) {
    ReconcileResult *result = (ReconcileResult *)base;
    bool records = base->request->values[OPTION_RECORD];
    if (records && !base->request->values[OPTION_SETTLEMENTS])
        return FAIL(error, "--record needs --settlements FILE");
    bool is_listed[ACTION_RESEND + 1];
    if (!read_only(base->request, is_listed, error) || !reconcile_open(result, records, error) ||
        !reconcile_judge(result, &(BlockIds){0}, error))
        return false;
    const char *general_doubt = base->settings.uncertified
                                    ? "the archive is uncertified; add its tip certificate"
                                : base->log.problems.count ? "the settlement log fails its check"
                                                           : NULL;
    reconciliation_conclude(&result->calls, &base->ledgers, general_doubt, &base->findings);
    FOR_EACH (judgement, result->calls.judgements)
        if (is_listed[judgement->action])
            LIST_PUSH(result->listed, judgement);
    base->needs_attention = result->calls.summary.ambiguous ||
                            findings_unresolved(&base->findings) ||
                            payments_counted(&result->calls, ACTION_ASK) ||
                            payments_counted(&result->calls, ACTION_WAIT);
    base->leaves_work = payments_counted(&result->calls, ACTION_RESEND);
    assume_trust(base);
    assume_for_verdicts(base, &result->calls);
    return !records ||
           settlements_record_proofs(&base->log, &result->calls.judgements, wall_time(), error);
}

const Command reconcile_command = {
    .usage.name = "reconcile",
    .usage.synopsis = "icrc3-audit reconcile ARCHIVE... --journal FILE",
    .usage.summary = "Say of each call in a journal whether it executed.",
    .usage.description =
        "Each call is found, absent or ambiguous, and gets an action: done, resend,\n"
        "wait or ask. Only resend allows sending anything. Without --profile or\n"
        "--window, time alone never closes a call.\n\n"
        "Example:\n"
        "  icrc3-audit reconcile export/ --journal timeouts.jsonl --profile dfinity",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.required = {OPTION_JOURNAL},
    .usage.optional = {OPTION_SETTLEMENTS, OPTION_RECORD, JOURNAL_OPTIONS, OPTION_ONLY,
                       OPTION_BUNDLE, ARCHIVE_OPTIONS},
    .result_size = sizeof(ReconcileResult),
    .run = run,
};
