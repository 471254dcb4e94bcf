#include "decoders/io/folder.h"

#include "decoders/io/output_file.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool folder_list(const char *path, Arena *arena, FolderEntries *entries, Error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return FAIL_ERRNO(error, "%s: cannot list", path);
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    const struct dirent *entry = NULL;
    while (errno = 0, (entry = readdir(folder))) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        const char *inner = arena_printf(arena, "%s%s%s", path, slash, entry->d_name);
        arena->failed |= !LIST_PUSH(*entries, inner);
    }
    bool ok = !errno || FAIL_ERRNO(error, "%s: cannot list", path);
    closedir(folder);
    LIST_SORT(*entries, compare_paths);
    return ok && (!arena->failed || FAIL_MEMORY(error));
}

bool folder_create(const char *path, Error *error) {
    Buffer above = {0};
    bool ok = true;
    for (size_t end = 1; ok && end <= strlen(path); end++) {
        if (path[end] && path[end] != '/')
            continue;
        above.size = 0;
        buffer_append(&above, bytes_of(path, end));
        ok = (!above.failed && (mkdir(buffer_text(&above), 0777) == 0 || errno == EEXIST)) ||
             FAIL_ERRNO(error, "%s: cannot create the folder", path);
    }
    buffer_free(&above);
    return ok;
}

void folder_remove(const char *path) {
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = NULL; (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}

bool folder_plan_new(const char *path, Arena *arena, const char **staging, Error *error) {
    FolderEntries entries = {0};
    bool ok = (access(path, F_OK) != 0 && *path) || folder_list(path, arena, &entries, error);
    free((void *)entries.items);
    if (!ok || entries.count)
        return ok && FAIL(error, "%s: the folder is not empty; give a new one", path);
    int length = (int)strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    *staging =
        arena_printf(arena, "%.*s" OUTPUT_TEMPORARY_PREFIX "%ld", length, path, (long)getpid());
    return !arena->failed || FAIL_MEMORY(error);
}

bool folder_put_in_place(const char *staging, const char *path, Error *error) {
    return (rename(staging, path) == 0 ||
            FAIL_ERRNO(error, "%s: cannot put the folder in place", path)) &&
           sync_folder_of(path, error);
}
