#include "audit/proof/ledgers.h"

enum {
    BLOCKS_PER_FILE = 100000
};

typedef struct {
    const char *folder;
    uint64_t from;
    Packed *packed;
    Staged *file;
    Buffer record;
} Packer;

static bool write_block(void *context, const Block *block, ChainPlace place, Error *error) {
    Packer *packer = context;
    Packed *packed = packer->packed;
    if (place.above_tip || block->id < packer->from)
        return true;
    if (packed->count % BLOCKS_PER_FILE == 0 &&
        ((packer->file && !staged_commit(packer->file, error)) ||
         !stage_file(archive_blocks_path(packer->folder, block->id), &packer->file, error)))
        return false;
    if (!packed->count++)
        packed->first_id = block->id;
    packer->record.size = 0;
    block->family->write_record(&packer->record, block->id, block->value);
    return fwrite(packer->record.data, packer->record.size, 1, packer->file->stream) == 1 ||
           FAIL_ERRNO(error, "%s: cannot write", packer->file->name);
}

static bool check_part(const Ledger *ledger, uint64_t from, Error *error) {
    const Proof *proof = &ledger->proof;
    const History *history = &proof->history;
    if (proof->ids_are_made_up)
        return FAIL(error, "the blocks have no ids to write; add %s",
                    archive_is_unnumbered(&ledger->archive) ? "a reply that numbers one of them"
                                                            : "the tip certificate");
    if (from != NO_BLOCK && (from || history->log_length) && !history_proves(history, from))
        return FAIL(error,
                    "--from: the archive proves %" PRIu64 " blocks from %" PRIu64
                    " on, and %" PRIu64 " is not among them",
                    history->log_length - history->first_proven, history->first_proven, from);
    if (from == NO_BLOCK || from == history->first_proven || !proof->has_tip)
        return true;
    return ledger_index_suffices(ledger) ||
           FAIL(error, "--from: %s",
                proof->index_encoding ? "without block 0, this ledger's index verifies only under "
                                        "--profile motoko; give that here and later"
                                      : "this ledger's certificate gives no usable index, so only "
                                        "the whole log can be verified");
}

bool ledger_pack(Ledger *ledger, const Settings *settings, const char *folder, uint64_t from,
                 Packed *packed, Error *error) {
    Packer packer = {folder, from == NO_BLOCK ? 0 : from, .packed = packed};
    if (!ledger_prove(ledger, settings, &(BlockConsumer){write_block, .context = &packer}, error))
        return false;
    if (ledger->proof.history.defect) {
        release(packer.file);
        return true;
    }
    LedgerInfo info = ledger->archive.info;
    info.has_canister = ledger->has_canister;
    info.canister = ledger->canister;
    const ArchiveTip *tip = ledger->proof.tip_source;
    return check_part(ledger, from, error) && (!packer.file || staged_commit(packer.file, error)) &&
           (!tip || archive_write_tip(lasting_printf("%s/" TIP_FILE, folder), tip->reply, error)) &&
           archive_write_attachments(folder, &ledger->archive, error) &&
           archive_write_info(folder, archive_family(&ledger->archive), &info, error);
}
