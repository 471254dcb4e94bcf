#include "audit/commands/commands.h"
#include "audit/decisions/proofs.h"
#include "audit/payments/records.h"

bool reconcile_open(Result *base, ReconciliationInput *input, bool will_write, Error *error) {
    JournalContext context = {&base->ledgers, &base->settings,
                              .command = request_command(base->request, lasting())};
    return result_open_ledgers(base, error) &&
           reconciliation_read(input, base->files, base->request->values[OPTION_JOURNAL], &context,
                               error) &&
           mapping_check_used(&base->settings.mapping, error) &&
           result_open_log(base, will_write, error) && records_bind(input, &base->log, error);
}

static bool read_only(const Request *request, bool is_listed[ACTION_COUNT], Error *error) {
    for (Action action = 0; action < ACTION_COUNT; action++)
        is_listed[action] = !request->values[OPTION_ONLY];
    FOR_VALUES (name, request, OPTION_ONLY) {
        Action action = 0;
        while (action < ACTION_COUNT && strcmp(*name, action_name(action)) != 0)
            action++;
        if (action == ACTION_COUNT)
            return FAIL(error, "--only: expected done, resend, unsent, wait or ask, found \"%s\"",
                        *name);
        is_listed[action] = true;
    }
    return true;
}

static bool run(Result *base, Error *error) {
    ReconcileResult *result = (ReconcileResult *)base;
    bool records = base->request->values[OPTION_RECORD];
    if (records && !base->request->values[OPTION_SETTLEMENTS])
        return FAIL(error, "--record needs --settlements FILE");
    bool is_listed[ACTION_COUNT];
    if (!read_only(base->request, is_listed, error) ||
        !reconcile_open(base, &result->input, records, error) ||
        !reconcile(&result->input, &(BlockIds){0}, &result->calls, error))
        return false;
    base->findings = result->calls.findings;
    FOR_EACH (judgement, result->calls.judgements)
        if (is_listed[judgement->action])
            LIST_PUSH(result->listed, judgement);
    base->needs_attention = result->calls.summary.ambiguous || result->input.journal.torn.line ||
                            findings_unresolved(&base->findings) ||
                            payments_counted(&result->calls, ACTION_ASK) ||
                            payments_counted(&result->calls, ACTION_WAIT);
    base->leaves_work = payments_counted(&result->calls, ACTION_RESEND);
    assume_trust(base);
    assume_for_verdicts(base, &result->calls);
    return !records || record_proofs(&base->log, &result->calls, wall_time(), error);
}

const Command reconcile_command = {
    .usage.name = "reconcile",
    .usage.synopsis = "icrc3-audit reconcile ARCHIVE... --journal FILE",
    .usage.summary = "Say of each call in a journal whether it executed.",
    .usage.description =
        "Each call gets an action: done, resend (send again), wait, ask (to decide) or\n"
        "unsent (never sent). Only resend allows a new call. Without --profile or\n"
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
