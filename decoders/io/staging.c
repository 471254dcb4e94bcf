#include "decoders/io/staging.h"

#include "decoders/io/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t hold = PTHREAD_MUTEX_INITIALIZER;
static Staged *pending;

void staging_hold(void) {
    pthread_mutex_lock(&hold);
}

void staging_let_go(void) {
    pthread_mutex_unlock(&hold);
}

static void remove_temporary(const Staged *staged) {
    if (*staged->temporary && staged->is_folder)
        folder_remove(staged->temporary);
    else if (*staged->temporary)
        unlink(staged->temporary);
}

void staging_abandon(void) {
    staging_hold();
    for (const Staged *staged = pending; staged; staged = staged->next_pending)
        remove_temporary(staged);
}

static void discard(void *holder) {
    Staged *staged = holder;
    if (staged->stream)
        fclose(staged->stream);
    staging_hold();
    remove_temporary(staged);
    Staged **link = &pending;
    while (*link && *link != staged)
        link = &(*link)->next_pending;
    if (*link)
        *link = staged->next_pending;
    staging_let_go();
}

static bool create_temporary(Staged *staged, const char *folder, mode_t mode) {
    static unsigned serial;
    int created = -1;
    staging_hold();
    do {
        int size = snprintf(staged->temporary, PATH_MAX, "%s/" STAGING_PREFIX "%ld-%u", folder,
                            (long)getpid(), serial++);
        errno = ENAMETOOLONG;
        if (size < PATH_MAX)
            created = staged->is_folder
                          ? mkdir(staged->temporary, mode)
                          : open(staged->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (created < 0 && errno == EEXIST);
    if (created < 0)
        *staged->temporary = '\0';
    staged->next_pending = pending;
    pending = staged;
    staging_let_go();
    return staged->is_folder ? created == 0 : stream_adopt(created, "w+b", &staged->stream);
}

static Staged *staged_new(const char *path, bool is_folder) {
    Staged *staged = allocate_holder(sizeof *staged, discard);
    staged->name = path;
    staged->is_folder = is_folder;
    staged->path = path_resolve(path);
    return staged;
}

bool stage_file(const char *path, Staged **out, Error *error) {
    Staged *file = *out = staged_new(path, false);
    struct stat old;
    bool replaces = file->path && stat(file->path, &old) == 0;
    return (file->path &&
            create_temporary(file, path_folder(file->path), replaces ? old.st_mode & 0777 : 0666) &&
            (!replaces || fchmod(fileno(file->stream), old.st_mode & 0777) == 0)) ||
           FAIL_ERRNO(error, "%s: cannot write", path);
}

bool stage_folder(const char *path, Staged **out, Error *error) {
    Staged *folder = *out = staged_new(path, true);
    Paths there = {0};
    if (!folder->path)
        return FAIL_ERRNO(error, "%s: cannot create the folder", path);
    folder->fills_in_place = access(folder->path, F_OK) == 0;
    const char *home = folder->fills_in_place ? folder->path : path_folder(folder->path);
    if (!(folder->fills_in_place ? folder_list(path, &there, error) : folder_create(home, error)))
        return false;
    if (there.count)
        return FAIL(error, "%s: the folder is not empty, for it holds %s; give a new one", path,
                    path_name(there.items[0]));
    return create_temporary(folder, home, 0777) ||
           FAIL_ERRNO(error, "%s: cannot create the folder", path);
}

bool stage_scratch_folder(Staged **out, Error *error) {
    const char *home = getenv("TMPDIR");
    home = home && *home ? home : "/tmp";
    *out = staged_new(home, true);
    return create_temporary(*out, home, 0700) ||
           FAIL_ERRNO(error, "cannot create a temporary file in %s (set TMPDIR to change that)",
                      home);
}

bool staged_seal(Staged *staged, Error *error) {
    FILE *stream = staged->stream;
    if (!stream)
        return !staged->fills_in_place || folder_list(staged->temporary, &staged->entries, error);
    bool ok = (stream_flush(stream) && fsync(fileno(stream)) == 0) ||
              FAIL_ERRNO(error, "%s: cannot write", staged->name);
    staged->stream = NULL;
    fclose(stream);
    return ok;
}

static bool move_entry(const Staged *folder, size_t index, bool back) {
    const char *inner = folder->entries.items[index];
    char outer[PATH_MAX];
    snprintf(outer, sizeof outer, "%s/%s", folder->path, path_name(inner));
    struct stat status;
    if (!back && lstat(outer, &status) == 0) { /* it has come since the folder was seen empty */
        errno = EEXIST;
        return false;
    }
    return (back ? rename(outer, inner) : rename(inner, outer)) == 0;
}

static bool move_entries(const Staged *folder) {
    size_t moved = 0;
    while (moved < folder->entries.count && move_entry(folder, moved, false))
        moved++;
    if (moved == folder->entries.count)
        return rmdir(folder->temporary) == 0;
    int cause = errno;
    while (moved)
        move_entry(folder, --moved, true);
    errno = cause;
    return false;
}

bool staged_put_in_place(Staged *staged, Error *error) {
    if (!(staged->fills_in_place ? move_entries(staged)
                                 : rename(staged->temporary, staged->path) == 0))
        return FAIL_ERRNO(error, "%s: cannot put it in place", staged->name);
    bool ok = sync_folder_of(staged->temporary, error);
    *staged->temporary = '\0';
    return ok;
}

bool staged_commit(Staged *staged, Error *error) {
    if (!staged_seal(staged, error))
        return false;
    staging_hold();
    bool ok = staged_put_in_place(staged, error);
    staging_let_go();
    release(staged);
    return ok;
}

bool write_whole_file(const char *path, Bytes content, Error *error) {
    Staged *file = NULL;
    if (!stage_file(path, &file, error))
        return false;
    if (content.size)
        fwrite(content.data, 1, content.size, file->stream);
    return staged_commit(file, error);
}
