#include "audit/archive/survey.h"

#include "audit/archive/dump.h"
#include "decoders/io/folder.h"

#include <sys/stat.h>

static bool survey_entry(const char *path, ArchiveStore *store, Archive *archive, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL_ERRNO(error, "%s: cannot open", path);
    const char *stray = S_ISDIR(status.st_mode)
                            ? "it is a folder; name it as an ARCHIVE of its own to include it"
                            : "it is not a regular file";
    if (S_ISREG(status.st_mode) && !dump_survey(path, store, archive, &stray, error))
        return false;
    return !stray || archive_skip(archive, path, stray, &store->arena, error);
}

static bool survey_folder(const char *path, ArchiveStore *store, Archive *archive, Error *error) {
    FolderEntries entries = {0};
    bool ok = folder_list(path, &store->arena, &entries, error);
    for (size_t i = 0; ok && i < entries.count; i++)
        ok = survey_entry(entries.items[i], store, archive, error);
    free((void *)entries.items);
    return ok;
}

bool archive_survey(const char *path, ArchiveStore *store, Archive *archive, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL_ERRNO(error, "%s: cannot open", path);
    if (S_ISDIR(status.st_mode))
        return survey_folder(path, store, archive, error);
    const char *stray = NULL;
    const char *kept = arena_text(&store->arena, bytes_of_text(path));
    return (!store->arena.failed || FAIL_MEMORY(error)) &&
           dump_survey(kept, store, archive, &stray, error) &&
           (!stray || FAIL(error, "%s: %s; give a folder or file of ICRC-3 blocks", path, stray));
}
