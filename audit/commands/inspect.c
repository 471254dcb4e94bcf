#include "audit/commands/commands.h"

static bool run(Result *base, Error *error) {
    if (!result_open_ledgers(base, error) ||
        !ledger_inspect(&base->ledgers.items[0], &base->settings,
                        &((InspectResult *)base)->inspection, &base->findings, error))
        return false;
    base->needs_attention = findings_unresolved(&base->findings);
    assume_trust(base);
    LIST_PUSH(base->assumptions, "No account is overdrawn, and no allowance exceeded: it takes "
                                 "balances to check that.");
    if (!HAS(base->ledgers.items[0].rules.window))
        LIST_PUSH(base->assumptions, "No call executed too late: it takes --profile or --window "
                                     "to check that.");
    return true;
}

const Command inspect_command = {
    .usage.name = "inspect",
    .usage.synopsis = "icrc3-audit inspect ARCHIVE",
    .usage.summary = "Describe a ledger, and check that it keeps to ICRC-3.",
    .usage.description =
        "It gives the block types and their fields, the fees and collectors, and the\n"
        "profiles that no block contradicts. It needs no block 0.",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.optional = {ARCHIVE_OPTIONS},
    .result_size = sizeof(InspectResult),
    .run = run,
};
