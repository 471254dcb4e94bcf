#include "audit/commands/commands.h"

static bool run(Result *base, Error *error) {
    PackResult *result = (PackResult *)base;
    uint64_t from = NO_BLOCK;
    const char *staging = NULL;
    if (!request_number(base->request, OPTION_FROM, &from, error) ||
        !files_stage_folder(base->files, base->request->values[OPTION_OUT], &staging, error) ||
        !result_open_ledgers(base, error) ||
        !ledger_pack(&base->ledgers.items[0], &base->settings, staging, from, &result->packed,
                     error))
        return false;
    if (result_failed_verification(base))
        files_unstage(base->files);
    assume_trust(base);
    return true;
}

const Command pack_command = {
    .usage.name = "pack",
    .usage.synopsis = "icrc3-audit pack ARCHIVE --out DIR",
    .usage.summary = "Verify an export of any form, and write it as an archive.",
    .usage.description =
        "DIR must be new or empty, and is written only if the export verifies. With\n"
        "--from, the result is a small piece of evidence that still verifies.",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.required = {OPTION_OUT},
    .usage.optional = {OPTION_FROM, ARCHIVE_OPTIONS},
    .result_size = sizeof(PackResult),
    .run = run,
};
