#include "audit/archive/survey.h"

#include "audit/archive/dump.h"

#include <dirent.h>
#include <sys/stat.h>

/* Not alphasort, whose order follows the locale. */
static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_content(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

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
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_content, compare_names);
    if (count < 0)
        return FAIL_ERRNO(error, "%s: cannot list", path);
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *entry = arena_printf(&store->arena, "%s%s%s", path, slash, entries[i]->d_name);
        ok = ok && (!store->arena.failed || FAIL_MEMORY(error)) &&
             survey_entry(entry, store, archive, error);
        free(entries[i]);
    }
    free((void *)entries);
    return ok;
}

bool archive_survey(const char *path, ArchiveStore *store, Archive *archive, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL_ERRNO(error, "%s: cannot open", path);
    if (S_ISDIR(status.st_mode))
        return survey_folder(path, store, archive, error);
    const char *stray = NULL;
    return dump_survey(arena_text(&store->arena, bytes_of_text(path)), store, archive, &stray,
                       error) &&
           (!stray || FAIL(error, "%s: %s; give a folder or file of ICRC-3 blocks", path, stray));
}
