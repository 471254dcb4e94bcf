#include "audit/archive/survey.h"
#include "audit/commands/commands.h"

static bool run(Result *base, Error *error) {
    ReceiptResult *result = (ReceiptResult *)base;
    const Request *request = base->request;
    ReceiptFile *receipt = &result->receipt;
    Hash hash;
    bool is_by_hash = hash_parse(bytes_of_text(request->values[OPTION_BLOCK]), &hash);
    Archive earlier = {0};
    FILE *stream = NULL;
    *receipt = (ReceiptFile){request->values[OPTION_RECEIPT], .id = NO_BLOCK};
    if ((!is_by_hash && !request_number(request, OPTION_BLOCK, &receipt->id, error)) ||
        !result_open_ledgers(base, error) ||
        !archive_survey_earlier_tips(request->archives.items[0], &base->ledgers.store, &earlier,
                                     error) ||
        !files_stage(base->files, receipt->path, &stream, error))
        return false;
    Ledger *ledger = base->ledgers.items;
    LIST_APPEND(ledger->archive.files, earlier.files);
    if (!ledger_write_receipt(ledger, &base->settings, &earlier, is_by_hash ? &hash : NULL, stream,
                              receipt, error))
        return false;
    if (result_failed_verification(base))
        files_unstage(base->files);
    assume_trust(base);
    return true;
}

const Command receipt_command = {
    .usage.name = "receipt",
    .usage.synopsis = "icrc3-audit receipt ARCHIVE --block N --output FILE",
    .usage.summary = "Write one file that proves one payment.",
    .usage.description =
        "It holds the blocks from N to the oldest tip that covers it, in the archive or\n"
        "its earlier-tips/. The payee checks it with verify, or on the receipt page.",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.required = {OPTION_BLOCK, OPTION_RECEIPT},
    .usage.optional = {OPTION_PROFILE, OPTION_SETTINGS, OPTION_ROOT_KEY, OPTION_LEDGER,
                       OPTION_REGISTER, OPTION_THREADS, OPTION_FORMAT, OPTION_ALL},
    .result_size = sizeof(ReceiptResult),
    .run = run,
};
