#include "cli/export/folder.h"

#include "audit/archive/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static void close_folder(void *holder) {
    const ExportFolder *folder = holder;
    if (folder->is_ours) {
        unlink(folder->staged_tip);
        rmdir(folder->staging);
    }
    if (folder->lock >= 0)
        close(folder->lock);
}

ExportFolder *export_folder_new(const char *path) {
    /* These are older than the holder, so they are still there when it is closed. */
    const char *staging = lasting_printf("%s/" STAGING_PREFIX "export", path);
    const char *tip = lasting_printf("%s/" TIP_FILE, staging);
    ExportFolder *folder = allocate_holder(sizeof *folder, close_folder);
    *folder = (ExportFolder){path, staging, tip, .lock = -1, .store.files = &folder->files};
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

bool export_folder_open(ExportFolder *folder, Error *error) {
    if (!folder_create(folder->path, error))
        return false;
    folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0)
        return FAIL_ERRNO(error, "%s: cannot open the folder", folder->path);

    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(error, "%s: another export is writing to this folder", folder->path);
    if (!archive_survey(folder->path, &folder->store, &folder->kept, error))
        return false;
    FOR_EACH (page, folder->kept.pages)
        if (page->lacks_ids)
            return FAIL(error,
                        "%s: its blocks have no ids, so the folder cannot be extended; pack it "
                        "first, or give --out a new one",
                        page->file->path);
    archive_sort_pages(&folder->kept);
    folder->is_ours = true;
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
static const char *unused_path(ExportFolder *folder, const char *name) {
    const char *path = lasting_printf("%s/%s", folder->path, name);
    for (unsigned copy = 1; access(path, F_OK) == 0; copy++)
        path = lasting_printf("%s/%.*s-%u.cbor", folder->path, (int)strcspn(name, "."), name, copy);
    return path;
}

static bool move(const char *from, const char *to, Error *error) {
    return (rename(from, to) == 0 || FAIL_ERRNO(error, "%s: cannot move it to %s", from, to)) &&
           sync_folder_of(to, error);
}

static bool move_in(ExportFolder *folder, const Page *page, Error *error) {
    return !starts_file(page) ||
           move(page->file->path, unused_path(folder, path_name(page->file->path)), error);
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

static bool move_tip(ExportFolder *folder, bool is_newest, Error *error) {
    const char *staged = folder->staged_tip;
    const char *current = lasting_printf("%s/" TIP_FILE, folder->path);
    const char *spare = unused_path(folder, TIP_FILE);
    if (archive_has_tip(&folder->kept, folder->staged.tips.items[0].reply))
        return true;
    if (!is_newest || strcmp(spare, current) == 0)
        return move(staged, spare, error);
    /* The earlier tip gets its other name first, so the folder is never without it. */
    return (link(current, spare) == 0 || move(current, spare, error)) &&
           move(staged, current, error);
}

bool export_folder_commit(ExportFolder *folder, bool tip_is_newest, const LedgerInfo *info,
                          Error *error) {
    if (!survey_staging(folder, error) ||
        !(folder->staged.tips.count || FAIL(error, "%s: the tip has vanished", folder->staging)) ||
        !move_blocks(folder, error) || !move_tip(folder, tip_is_newest, error) ||
        !archive_write_info(folder->path, archive_family(&folder->staged), info, error))
        return false;
    folder_remove(folder->staging);
    return true;
}
