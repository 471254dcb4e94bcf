#include "cli/export/folder.h"

#include "audit/archive/survey.h"
#include "cli/export/ownership.h"
#include "cli/network/out_folder.h"

#include <errno.h>
#include <unistd.h>

static void tidy_up(void *holder) {
    const ExportFolder *folder = *(const ExportFolder **)holder;
    unlink(folder->staged_tip);
    rmdir(folder->staging);
}

ExportFolder *export_folder_new(const char *path) {
    const char *staging = lasting_printf("%s/" STAGING_PREFIX "export", path);
    const char *tip = lasting_printf("%s/" TIP_FILE, staging);
    ExportFolder *folder = allocate(1, sizeof *folder);
    *folder = (ExportFolder){path, staging, tip, .store.files = &folder->files};
    return folder;
}

static bool survey_staging(ExportFolder *folder, Error *error) {
    folder->staged = (Archive){0};
    if (!folder_create(folder->staging, error) ||
        !archive_survey(folder->staging, &folder->store, &folder->staged, error))
        return false;
    archive_sort_pages(&folder->staged);
    return true;
}

static bool survey_kept(ExportFolder *folder, TailStart start, Error *error) {
    folder->kept = (Archive){0};
    folder->store.start = start;
    bool ok = archive_survey(folder->path, &folder->store, &folder->kept, error);
    folder->store.start = (TailStart){0};
    archive_sort_pages(&folder->kept);
    return ok;
}

bool export_folder_read_all(ExportFolder *folder, Error *error) {
    return survey_kept(folder, (TailStart){0}, error);
}

uint64_t export_folder_first_id(const ExportFolder *folder) {
    const Archive *kept = &folder->kept;
    return min_u64(kept->pages.items[0].first_id, kept->is_tail ? kept->first_unread : NO_BLOCK);
}

bool export_folder_open(ExportFolder *folder, const Principal *ledger, Error *error) {
    if (!folder_lock(folder->path, error))
        return false;
    if (!((survey_kept(folder, LAST_BLOCKS, error) &&
           (folder->kept.pages.count || !folder->kept.is_tail)) ||
          export_folder_read_all(folder, error)) ||
        !ownership_check_folder(folder->path, &folder->kept, ledger, error))
        return false;
    FOR_EACH (page, folder->kept.pages)
        if (page->lacks_ids)
            return FAIL(error,
                        "%s: its blocks have no ids, so the folder cannot be extended; pack it "
                        "first, or give --out a new one",
                        page->file->path);
    /* It is newer than the lock, so it is closed while that is still held. */
    *(const ExportFolder **)allocate_holder(sizeof(ExportFolder *), tidy_up) = folder;
    return survey_staging(folder, error);
}

static bool starts_file(const Page *page) {
    return page->offset == 0;
}

bool export_folder_prune(ExportFolder *folder, uint64_t start, uint64_t end, Error *error) {
    if (!survey_staging(folder, error))
        return false;
    FOR_EACH (page, folder->staged.pages)
        if (starts_file(page) && (page->first_id < start || page->first_id >= end))
            unlink(page->file->path);
    return survey_staging(folder, error);
}

bool export_folder_stage_tip(ExportFolder *folder, TipReply tip, Error *error) {
    return archive_write_tip(folder->staged_tip, tip, error);
}

/* `name`, or if that is taken, the same with a number before its ending. */
static const char *unused_path(const char *folder, const char *name) {
    const char *path = lasting_printf("%s/%s", folder, name);
    for (unsigned copy = 1; access(path, F_OK) == 0; copy++)
        path = lasting_printf("%s/%.*s-%u.cbor", folder, (int)strcspn(name, "."), name, copy);
    return path;
}

static bool move(const char *from, const char *to, Error *error) {
    return (rename(from, to) == 0 || FAIL_ERRNO(error, "%s: cannot move it to %s", from, to)) &&
           sync_folder_of(to, error);
}

static bool move_in(ExportFolder *folder, const Page *page, Error *error) {
    return !starts_file(page) ||
           move(page->file->path, unused_path(folder->path, path_name(page->file->path)), error);
}

/* Outwards from the blocks that were there, so that no gap ever opens. */
static bool move_blocks(ExportFolder *folder, Error *error) {
    const Page *pages = folder->staged.pages.items;
    size_t count = folder->staged.pages.count;
    size_t below = 0;
    while (below < count && folder->kept.pages.count &&
           pages[below].first_id < folder->kept.pages.items[0].first_id)
        below++;
    for (size_t i = 0; i < count; i++)
        if (!move_in(folder, &pages[i < below ? below - 1 - i : i], error))
            return false;
    return true;
}

/* It is named by its hash, so that finding it a name takes no longer as the years go by. */
static const char *earlier_tip_path(const ExportFolder *folder, const ArchiveTip *tip) {
    Hash hash = sha256(tip->reply.certificate);
    return lasting_printf("%s/" EARLIER_TIPS "/tip-%.16s.cbor", folder->path,
                          hash_text(&hash).text);
}

/* A file that has such a name, but holds blocks too, is somebody's dump. */
static bool is_our_tip(const ExportFolder *folder, const ArchiveTip *tip) {
    FOR_EACH (page, folder->kept.pages)
        if (strcmp(page->file->path, tip->path) == 0)
            return false;
    const char *name = path_name(tip->path);
    const char *number = strncmp(name, "tip-", 4) == 0 ? name + 4 : NULL;
    return strcmp(name, TIP_FILE) == 0 ||
           (number && strcmp(number + strspn(number, "0123456789"), ".cbor") == 0);
}

/* Earlier tips have just been seen to lie on the chain, and later runs need not verify them again.
 * Each is copied before it is replaced, so the folder is never without it. */
static bool move_tip(ExportFolder *folder, bool is_newest, Error *error) {
    const ArchiveTip *fresh = &folder->staged.tips.items[0];
    const char *current = lasting_printf("%s/" TIP_FILE, folder->path);
    bool has_own_name = access(current, F_OK) != 0;
    if (archive_has_tip(&folder->kept, fresh->reply))
        return true;
    if (folder->kept.tips.count &&
        !folder_create(lasting_printf("%s/" EARLIER_TIPS, folder->path), error))
        return false;
    if (!is_newest)
        return move(folder->staged_tip, earlier_tip_path(folder, fresh), error);
    FOR_EACH (tip, folder->kept.tips) {
        if (!is_our_tip(folder, tip))
            continue;
        has_own_name |= strcmp(path_name(tip->path), TIP_FILE) == 0;
        if (!archive_write_tip(earlier_tip_path(folder, tip), tip->reply, error))
            return false;
    }
    if (!move(folder->staged_tip, has_own_name ? current : unused_path(folder->path, TIP_FILE),
              error))
        return false;
    FOR_EACH (tip, folder->kept.tips)
        if (is_our_tip(folder, tip) && strcmp(path_name(tip->path), TIP_FILE) != 0)
            unlink(tip->path);
    return true;
}

/* ledger.json goes first, so that after a kill the folder is known for this ledger's. An earlier
 * module hash never stands beside a later tip. */
bool export_folder_commit(ExportFolder *folder, bool tip_is_newest, const LedgerInfo *info,
                          Bytes canister, Error *error) {
    const char *canister_path = lasting_printf("%s/" CANISTER_FILE, folder->path);
    if (!survey_staging(folder, error) ||
        !(folder->staged.tips.count || FAIL(error, "%s: the tip has vanished", folder->staging)) ||
        !archive_write_info(folder->path, archive_family(&folder->staged), info, error))
        return false;
    if (unlink(canister_path) != 0 && errno != ENOENT)
        return FAIL_ERRNO(error, "%s: cannot remove it", canister_path);
    if (!move_blocks(folder, error) || !move_tip(folder, tip_is_newest, error) ||
        (canister.size && !write_whole_file(canister_path, canister, error)))
        return false;
    folder_remove(folder->staging);
    return true;
}
