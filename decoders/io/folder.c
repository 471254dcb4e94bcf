#include "decoders/io/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void close_folder(void *holder) {
    DIR *folder = *(DIR **)holder;
    if (folder)
        closedir(folder);
}

bool folder_list(const char *path, Paths *entries, Error *error) {
    DIR **folder = allocate_holder(sizeof(DIR *), close_folder);
    *folder = opendir(path);
    const char *slash = *folder && path[strlen(path) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry = NULL; *folder && (errno = 0, entry = readdir(*folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            LIST_PUSH(*entries, lasting_printf("%s%s%s", path, slash, entry->d_name));
    bool ok = (*folder && !errno) || FAIL_ERRNO(error, "%s: cannot list", path);
    release(folder);
    LIST_SORT(*entries, compare_paths);
    return ok;
}

bool folder_create(const char *path, Error *error) {
    for (size_t end = 1; end <= strlen(path); end++)
        if ((!path[end] || path[end] == '/') &&
            mkdir(arena_text(lasting(), bytes_of(path, end)), 0777) != 0 && errno != EEXIST)
            return FAIL_ERRNO(error, "%s: cannot create the folder", path);
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    enum {
        OPEN_FOLDERS = 8
    };
    if (rmdir(path) != 0)
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool sync_folder_of(const char *path, Error *error) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", (int)(path_name(path) - path), path);
    int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some file systems cannot sync a folder, and a folder may be writable but not readable. */
    bool ok = (folder >= 0 ? fsync(folder) == 0 || errno == EINVAL : errno == EACCES) ||
              FAIL_ERRNO(error, "%s: cannot sync its folder", path);
    if (folder >= 0)
        close(folder);
    return ok;
}

static void unlock(void *holder) {
    if (*(int *)holder >= 0)
        close(*(int *)holder);
}

/* A file system without locks is no failure. */
bool folder_take_lock(const char *path, bool waits, void **lock, Error *error) {
    if (!folder_create(path, error))
        return false;
    int *descriptor = *lock = allocate_holder(sizeof *descriptor, unlock);
    *descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*descriptor < 0)
        return FAIL_ERRNO(error, "%s: cannot open the folder", path);
    if (flock(*descriptor, waits ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        *lock = NULL;
    return true;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(const char *path) {
    return lasting_printf("%s", dirname((char *)lasting_printf("%s", path)));
}

const char *path_resolve(const char *path) {
    char found[PATH_MAX];
    if (realpath(path, found))
        return lasting_printf("%s", found);
    if (errno != ENOENT || !*path || strcmp(path, ".") == 0)
        return NULL;
    const char *folder = path_resolve(path_folder(path));
    if (!folder)
        return NULL;
    const char *name = basename((char *)lasting_printf("%s", path));
    const char *end = lasting_printf("%s/%s", folder, name);
    int size = (int)readlink(end, found, sizeof found);
    if (size <= 0)
        return strcmp(name, ".") == 0 ? folder : end;
    return path_resolve(lasting_printf("%s/%.*s", found[0] == '/' ? "" : folder, size, found));
}
