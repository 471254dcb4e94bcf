#include "audit/commands/commands.h"

static bool allow_all(const Request *request, ExportComparison *comparison, Error *error) {
    FOR_VALUES (waiver, request, OPTION_ALLOW)
        if (!comparison_allow(comparison, *waiver, error))
            return false;
    return true;
}

static bool run(Result *base, Error *error) {
    const Request *request = base->request;
    ExportComparison *comparison = &((DiffResult *)base)->comparison;
    comparison->is_strict = request->values[OPTION_STRICT] != NULL;
    if (request->archives.count != 2)
        return FAIL(error, "diff needs two archives: OLD and NEW");
    if (request->values[OPTION_ALLOW] && !comparison->is_strict)
        return FAIL(error, "--allow needs --strict");
    /* The first time only checks the names, before the long part. */
    if (!allow_all(request, comparison, error) ||
        !ledgers_open_apart(&request->archives, &base->settings, &base->ledgers, error) ||
        !ledgers_compare(&base->ledgers, &base->settings, comparison, error) ||
        !allow_all(request, comparison, error))
        return false;
    base->findings = comparison->findings;
    base->needs_attention = comparison_needs_attention(comparison);
    assume_trust(base);
    return true;
}

const Command diff_command = {
    .usage.name = "diff",
    .usage.synopsis = "icrc3-audit diff OLD NEW",
    .usage.summary = "Say how a later export relates to an earlier one.",
    .usage.description =
        "It exits 0 if NEW is identical to OLD or extends it, unless a field changed\n"
        "type, or one that every old block of a type had is gone. With --strict it is a\n"
        "gate for an upgrade: the new blocks must also behave as the old ones did.",
    .usage.operand = "OLD and NEW",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.optional = {OPTION_STRICT, OPTION_ALLOW, ARCHIVE_OPTIONS},
    .result_size = sizeof(DiffResult),
    .run = run,
};
