#include "audit/commands/commands.h"
#include "audit/payments/standing.h"
#include "audit/payments/steps.h"

bool reconcile_judge(ReconcileResult *result, bool will_write, uint64_t watched, Error *error) {
    Result *base = &result->base;
    Reconciliation *calls = &result->calls;
    const char *const *values = base->request->values;
    if (!result_open_ledgers(base, error) ||
        !reconciliation_read(calls, base->files, values[OPTION_JOURNAL], &base->ledgers,
                             &base->settings, error) ||
        !result_open_log(base, will_write, error))
        return false;
    settlements_bind(&base->log, &calls->journal, &calls->judgements);
    return judge_all(&calls->judgements, &base->ledgers, &base->settings,
                     (JudgeOptions){values[OPTION_COMPLETE] != NULL, watched}, &base->findings,
                     error);
}

static bool run(Result *base, Error *error) {
    ReconcileResult *result = (ReconcileResult *)base;
    bool records = base->request->values[OPTION_RECORD];
    if (records && !base->request->values[OPTION_SETTLEMENTS])
        return FAIL(error, "--record needs --settlements FILE");
    if (!reconcile_judge(result, records, NO_BLOCK, error))
        return false;
    const char *general_doubt = base->settings.uncertified
                                    ? "the archive is uncertified; add its tip certificate"
                                : base->log.problems.count ? "the settlement log fails its check"
                                                           : NULL;
    reconciliation_conclude(&result->calls, general_doubt, &base->findings);
    base->needs_attention = result->calls.summary.ambiguous || findings_unresolved(&base->findings);
    FOR_EACH (judgement, result->calls.judgements)
        base->leaves_work |= judgement->action != ACTION_DONE;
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
    .usage.optional = {OPTION_SETTLEMENTS, OPTION_RECORD, OPTION_COMPLETE, OPTION_BUNDLE,
                       ARCHIVE_OPTIONS},
    .result_size = sizeof(ReconcileResult),
    .run = run,
};
