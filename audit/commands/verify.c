#include "audit/commands/commands.h"

static bool run(Result *result, Error *error) {
    if (!result_open_ledgers(result, error) || !result_open_log(result, false, error))
        return false;
    if (result->log.path && !files_find(result->files, result->log.path))
        return FAIL(error, "%s: there is no such settlement log to verify", result->log.path);
    FOR_EACH (ledger, result->ledgers)
        if (!ledger_prove(ledger, &result->settings, NULL, error))
            return false;
    assume_trust(result);
    return true;
}

const Command verify_command = {
    .usage.name = "verify",
    .usage.synopsis = "icrc3-audit verify ARCHIVE...",
    .usage.summary = "Prove an archive against the network's signature.",
    .usage.description =
        "An ARCHIVE is a folder or a file of blocks, with the ledger's tip certificate.\n"
        "Archives of one ledger that are given together count as one.",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.optional = {OPTION_SETTLEMENTS, ARCHIVE_OPTIONS},
    .result_size = sizeof(Result),
    .run = run,
};
