#include "audit/commands/commands.h"
#include "audit/diff/waiver.h"

static bool run(Result *base, Error *error) {
    const Request *request = base->request;
    ExportComparison *comparison = &((DiffResult *)base)->comparison;
    comparison->is_strict = request->values[OPTION_STRICT] != NULL;
    comparison->expects_upgrade = request->values[OPTION_UPGRADED] != NULL;
    if (request->archives.count != 2)
        return FAIL(error, "diff needs two archives: OLD and NEW");
    if (request->values[OPTION_ALLOW] && !comparison->is_strict)
        return FAIL(error, "--allow needs --strict");
    if (comparison->expects_upgrade && !comparison->is_strict)
        return FAIL(error, "--upgraded needs --strict");
    FOR_VALUES (waiver, request, OPTION_ALLOW)
        if (!waiver_check(*waiver, error))
            return FAIL_AT(error, "--allow");
    if (!ledgers_open_apart(&request->archives, &base->settings, &base->ledgers, error) ||
        !ledgers_compare(&base->ledgers, &base->settings, comparison, error))
        return false;
    FOR_VALUES (waiver, request, OPTION_ALLOW)
        waiver_apply(*waiver, comparison);
    base->leaves_work = comparison->unchecked.count;
    base->findings = comparison->findings;
    base->needs_attention = comparison_needs_attention(comparison);
    assume_trust(base);
    if (comparison->is_strict)
        LIST_PUSH(base->assumptions,
                  comparison->has_state
                      ? "Each state.json is as icrc3-probe wrote it. Nothing certifies one."
                      : "The ledger's balances and methods agree with its log: it takes "
                        "icrc3-probe to check that.");
    return true;
}

const Command diff_command = {
    .usage.name = "diff",
    .usage.synopsis = "icrc3-audit diff OLD NEW",
    .usage.summary = "Say how a later export relates to an earlier one.",
    .usage.description =
        "It exits 0 if NEW is identical to OLD or extends it, unless a field changed\n"
        "type, or one that every old block of a type had is gone. With --strict it is a\n"
        "gate for an upgrade: the new blocks must also behave as the old ones did,\n"
        "and what icrc3-probe saw of the ledger must be unchanged. That needs the window:\n"
        "a known ledger's, a measured one, or that of --profile or --window.",
    .usage.operand = "OLD and NEW",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.optional = {OPTION_STRICT, OPTION_UPGRADED, OPTION_ALLOW, ARCHIVE_OPTIONS},
    .result_size = sizeof(DiffResult),
    .run = run,
};
