#include "audit/archive/survey.h"

#include <errno.h>
#include <sys/stat.h>

static bool survey_entry(const char *path, ArchiveStore *store, Archive *archive, Error *error) {
    struct stat status;
    const char *location = files_locate(store->files, path);
    if (stat(location, &status) != 0)
        return errno == ENOENT && lstat(location, &status) == 0
                   ? FAIL(error,
                          "%s: it is a symbolic link to nothing; restore what it leads to, or "
                          "remove it",
                          path)
                   : FAIL_ERRNO(error, "%s: cannot open", path);
    if (S_ISDIR(status.st_mode) && strcmp(path_name(path), EARLIER_TIPS) == 0)
        return true;
    const char *stray = S_ISDIR(status.st_mode)
                            ? "it is a folder; name it as an ARCHIVE of its own to include it"
                            : "it is not a regular file";
    if (S_ISREG(status.st_mode) && !dump_survey(path, store, archive, &stray, error))
        return false;
    if (stray && strcmp(path_name(path), STATE_FILE) == 0) /* so that no gate passes over it */
        LIST_PUSH(archive->states, (Attachment){path, BYTES("{}")});
    return !stray || strcmp(path_name(path), ROOT_KEY_FILE) == 0 ||
           archive_skip(archive, path, stray, error);
}

static void find_tail(const Paths *paths, ArchiveStore *store, Archive *archive) {
    store->tail = tail_find(store->files, paths, store->start);
    archive->is_tail = store->tail.cuts.count;
    archive->first_unread = store->tail.first_id;
}

static bool survey_folder(const char *path, ArchiveStore *store, Archive *archive, Error *error) {
    const char *location = files_locate(store->files, path);
    Paths entries = {0};
    if (!folder_list(location, &entries, error))
        return false;
    FOR_EACH (entry, entries)
        *entry += strlen(location) - strlen(path);
    find_tail(&entries, store, archive);
    FOR_EACH (entry, entries)
        if (!survey_entry(*entry, store, archive, error))
            return false;
    return true;
}

bool archive_survey(const char *path, ArchiveStore *store, Archive *archive, Error *error) {
    struct stat status;
    if (stat(files_locate(store->files, path), &status) != 0)
        return FAIL_ERRNO(error, "%s: cannot open", path);
    if (S_ISDIR(status.st_mode))
        return survey_folder(path, store, archive, error);
    find_tail(&(Paths){&path, .count = 1}, store, archive);
    const char *stray = NULL; /* any advice in it follows a semicolon */
    return dump_survey(path, store, archive, &stray, error) &&
           (!stray ||
            FAIL(error, "%s: %s%s", path, stray,
                 strchr(stray, ';') ? "" : "; give a folder or file of a ledger's blocks"));
}

bool archive_survey_earlier_tips(const char *path, ArchiveStore *store, Archive *archive,
                                 Error *error) {
    const char *folder = lasting_printf("%s/" EARLIER_TIPS, path);
    struct stat status;
    return stat(files_locate(store->files, folder), &status) != 0 || !S_ISDIR(status.st_mode) ||
           survey_folder(folder, store, archive, error);
}
