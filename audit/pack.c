/* pack: any archive, verified, in our own form. It is written beside its place, and renamed only
 * once it has been proven. */
#include "audit/archive/archive_write.h"
#include "audit/assumptions.h"
#include "audit/run.h"
#include "decoders/io/folder.h"
#include "decoders/io/output_file.h"

#include <inttypes.h>

enum {
    BLOCKS_PER_FILE = 100000
};

typedef struct {
    const char *staging;
    uint64_t from;
    Packed *packed;
    OutputFile file;
    Buffer record;
    Arena *arena;
} Packer;

static bool write_block(void *context, const Block *block, ChainPlace place, Error *error) {
    Packer *packer = context;
    Packed *packed = packer->packed;
    if (place.above_tip || block->id < packer->from)
        return true;
    if (packed->count % BLOCKS_PER_FILE == 0 &&
        ((packer->file.stream && !output_commit(&packer->file, error)) ||
         !output_open(archive_blocks_path(packer->staging, block->id, packer->arena), &packer->file,
                      error)))
        return false;
    if (!packed->count++)
        packed->first_id = block->id;
    packer->record.size = 0;
    archive_append_record(&packer->record, block->id, block->value);
    if (packer->record.failed)
        return FAIL_MEMORY(error);
    return fwrite(packer->record.data, packer->record.size, 1, packer->file.stream) == 1 ||
           FAIL_ERRNO(error, "%s: cannot write", packer->file.path);
}

static bool check_part(const Ledger *ledger, uint64_t from, Error *error) {
    const Proof *proof = &ledger->proof;
    const History *history = &proof->history;
    if (proof->ids_are_made_up)
        return FAIL(error, "the blocks have no ids to write; add the tip certificate");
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

static bool stage(Packer *packer, Report *report, uint64_t from, Error *error) {
    Ledger *ledger = &report->ledgers.items[0];
    if (!folder_create(packer->staging, error) ||
        !ledger_prove(ledger, &report->settings, &(BlockConsumer){write_block, packer}, error))
        return false;
    if (ledger->proof.history.defect)
        return true;
    LedgerInfo info = ledger->archive.info;
    info.has_canister = ledger->has_canister;
    info.canister = ledger->canister;
    const ArchiveTip *tip = ledger->proof.tip_source;
    if (!check_part(ledger, from, error) ||
        (packer->file.stream && !output_commit(&packer->file, error)) ||
        (tip && !archive_write_tip(arena_printf(packer->arena, "%s/" TIP_FILE, packer->staging),
                                   tip->reply, error)) ||
        !archive_write_info(packer->staging, &info, error))
        return false;
    packer->packed->written = true;
    return folder_put_in_place(packer->staging, packer->packed->folder, error);
}

bool run_pack(const icrc3_options *options, const char *folder, uint64_t from, Report *report,
              Error *error) {
    Packer packer = {
        .from = from == NO_BLOCK ? 0 : from, .packed = &report->packed, .arena = &report->arena};
    report->packed.folder = folder;
    if (!folder_plan_new(folder, &report->arena, &packer.staging, error))
        return false;
    bool ok = run_open(options, report, error) && stage(&packer, report, from, error);
    output_discard(&packer.file);
    buffer_free(&packer.record);
    folder_remove(packer.staging);
    return (!report->arena.failed || FAIL_MEMORY(error)) && ok && assumptions_list(report, error);
}
