#include "audit/commands/commands.h"

static bool run(Result *base, Error *error) {
    ExportComparison *comparison = &((DiffResult *)base)->comparison;
    if (base->request->archives.count != 2)
        return FAIL(error, "diff needs two archives: OLD and NEW");
    if (!ledgers_open_apart(&base->request->archives, &base->settings, &base->ledgers, error) ||
        !ledgers_compare(&base->ledgers, &base->settings, comparison, error))
        return false;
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
        "type, or one that every old block of a type had is gone.",
    .usage.operand = "OLD and NEW",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.optional = {ARCHIVE_OPTIONS},
    .result_size = sizeof(DiffResult),
    .run = run,
};
