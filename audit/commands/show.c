#include "audit/commands/commands.h"

typedef struct {
    ShowResult *result;
    bool is_by_hash;
    Hash hash;
} Showing;

static bool keep_if_wanted(void *context, const Block *block, ChainPlace place, Error *error) {
    (void)place;
    const Showing *showing = context;
    ShowResult *result = showing->result;
    if (showing->is_by_hash && hash_equal(&block->hash, &showing->hash))
        result->id = block->id;
    return block->id != result->id || block_keep(block, &result->block, error);
}

static bool run(Result *base, Error *error) {
    ShowResult *result = (ShowResult *)base;
    const char *given = base->request->values[OPTION_BLOCK];
    Showing showing = {.result = result};
    showing.is_by_hash = hash_parse(bytes_of_text(given), &showing.hash);
    result->id = NO_BLOCK;
    if ((!showing.is_by_hash && !request_number(base->request, OPTION_BLOCK, &result->id, error)) ||
        !result_open_ledgers(base, error))
        return false;
    Ledger *ledger = &base->ledgers.items[0];
    const History *history = &ledger->proof.history;
    if (!ledger_prove(
            ledger, &base->settings,
            &(BlockConsumer){keep_if_wanted, .context = &showing, .needs_tx_hashes = true}, error))
        return false;
    if (!showing.is_by_hash && history_is_unnumbered(history))
        return FAIL(error, "nothing numbers the blocks of this archive; give the block's hash");
    if (showing.is_by_hash && !result->block && !history->defect)
        return FAIL(error, "the archive has no block %s", given);
    const Archive *archive = &ledger->archive;
    if (!result->block && !history->defect)
        return FAIL(error,
                    "the archive has no block %" PRIu64 "; it starts at block %" PRIu64
                    ", and the log's length is %" PRIu64,
                    result->id, archive->pages.count ? archive->pages.items[0].first_id : 0,
                    history->log_length);
    result->is_proven = !base->settings.uncertified && history_proves(history, result->id);
    base->needs_attention = !result->is_proven && !base->settings.uncertified;
    assume_trust(base);
    return true;
}

const Command show_command = {
    .usage.name = "show",
    .usage.synopsis = "icrc3-audit show ARCHIVE --block N|HASH",
    .usage.summary = "Print one block, its hash, and whether it is proven.",
    .usage.description = "The whole archive is verified first.",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.required = {OPTION_BLOCK},
    .usage.optional = {ARCHIVE_OPTIONS},
    .result_size = sizeof(ShowResult),
    .run = run,
};
