/* pack: any archive, verified, in our own form. It is written beside its place, and renamed only
 * once it has been proven. */
#include "audit/archive/archive_write.h"
#include "audit/assumptions.h"
#include "audit/run.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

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

static bool check_unused(const char *folder, Error *error) {
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT || FAIL_ERRNO(error, "%s: cannot use the folder", folder);
    size_t entries = 0;
    while (readdir(listing))
        entries++;
    closedir(listing);
    return entries <= 2 || FAIL(error, "%s: the folder is not empty; give --out a new one", folder);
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
    if (!proof->index_encoding)
        return FAIL(error, "--from: this ledger's certificate gives no usable index, so only the "
                           "whole log can be verified");
    if (tip_reading_for(&proof->tip, history->log_length - 1) == &proof->tip.other_index &&
        !ledger->rules.profile->index_may_be_big_endian)
        return FAIL(error, "--from: without block 0, this ledger's index verifies only under "
                           "--profile motoko; give that here and later");
    return true;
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
    if (rename(packer->staging, packer->packed->folder) != 0)
        return FAIL_ERRNO(error, "%s: cannot put the folder in place", packer->packed->folder);
    packer->packed->written = true;
    return sync_folder_of(packer->packed->folder, error);
}

bool run_pack(const icrc3_options *options, const char *folder, uint64_t from, Report *report,
              Error *error) {
    Arena *arena = &report->arena;
    Bytes name = bytes_of_text(folder);
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    report->packed.folder = arena_text(arena, name);
    Packer packer = {
        .staging = arena_printf(arena, "%s" OUTPUT_TEMPORARY_PREFIX "%ld", report->packed.folder,
                                (long)getpid()),
        .from = from == NO_BLOCK ? 0 : from,
        .packed = &report->packed,
        .arena = arena,
    };
    bool ok = (!arena->failed || FAIL_MEMORY(error)) && check_unused(folder, error) &&
              run_open(options, report, error) && stage(&packer, report, from, error);
    output_discard(&packer.file);
    buffer_free(&packer.record);
    folder_remove(packer.staging);
    return ok && assumptions_list(report, error);
}
