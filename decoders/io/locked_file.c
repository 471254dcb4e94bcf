#include "decoders/io/locked_file.h"

#include "decoders/io/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOT_RECORDED "%s: cannot write, so nothing was recorded"

enum {
    CHUNK_BYTES = 256 * 1024
};

/* Whoever held the lock before may have removed the file, or put a successor in its place. */
static bool is_current(const LockedFile *file, const struct stat *locked) {
    struct stat named;
    return stat(file->path, &named) == 0 && named.st_dev == locked->st_dev &&
           named.st_ino == locked->st_ino;
}

static void unlock(void *holder) {
    const LockedFile *file = holder;
    struct stat status;
    if (file->was_created && fstat(file->descriptor, &status) == 0 && !status.st_size &&
        is_current(file, &status))
        unlink(file->path);
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->successor_descriptor >= 0)
        close(file->successor_descriptor);
}

bool locked_file_open(const char *path, bool for_writing, LockedFile **out, Error *error) {
    LockedFile *file = *out = allocate_holder(sizeof *file, unlock);
    file->descriptor = file->successor_descriptor = -1;
    for (;;) {
        struct stat status;
        file->was_created = for_writing && access(path, F_OK) != 0;
        file->descriptor = descriptor_adopt(
            open(path, (for_writing ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC, 0666));
        if (file->descriptor < 0)
            return (errno == ENOENT && !for_writing) || FAIL_ERRNO(error, "cannot open");
        if (!for_writing || !realpath(path, file->path))
            snprintf(file->path, sizeof file->path, "%s", path);
        if (flock(file->descriptor, for_writing ? LOCK_EX : LOCK_SH) != 0 ||
            fstat(file->descriptor, &status) != 0)
            return FAIL_ERRNO(error, "cannot lock");
        if (!S_ISREG(status.st_mode))
            return !for_writing ||
                   FAIL(error, "it is not a regular file, so nothing can be appended to it");
        if (is_current(file, &status))
            return true;
        close(file->descriptor);
    }
}

void locked_file_close(LockedFile *file) {
    if (file)
        release(file->successor);
    release(file);
}

/* It is locked from the start, so that nobody adds to it while it may still be taken back. */
static bool start_successor(LockedFile *file, const struct stat *status, Error *error) {
    const char *name = file->content->path;
    if (status->st_nlink > 1)
        return FAIL(error,
                    "%s: it has a hard link, which several records at once would not reach, so "
                    "nothing was recorded; make that a symbolic link, or a copy",
                    name);
    if (!stage_file(file->path, &file->successor, error))
        return FAIL_ERRNO(error, NOT_RECORDED "; several records at once need a new file beside it",
                          name);
    file->successor->name = name;
    file->successor_descriptor =
        fcntl(fileno(file->successor->stream), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (file->successor_descriptor < 0 || flock(file->successor_descriptor, LOCK_EX) != 0)
        return FAIL_ERRNO(error, NOT_RECORDED, name);
    return copy_permissions(file->descriptor, file->successor_descriptor) ||
           FAIL_ERRNO(error, "%s: cannot keep its group and permissions, so nothing was recorded",
                      name);
}

/* Takes what is pending for a part of the file. Without a successor, it is there already. */
static bool flush(LockedFile *file, Error *error) {
    Bytes bytes = buffer_bytes(&file->pending);
    if (file->successor && !write_at(file->successor_descriptor, file->size, bytes))
        return FAIL_ERRNO(error, NOT_RECORDED, file->content->path);
    file->size += bytes.size;
    file->pending.size = 0;
    return true;
}

static bool read_part(LockedFile *file, uint64_t start, uint64_t end, Buffer *into, Error *error) {
    size_t size = (size_t)(end - start);
    return read_at(file->descriptor, start, buffer_extend(into, size), size, error) ||
           FAIL_AT(error, "%s", file->content->path);
}

bool locked_file_plan(LockedFile *file, uint64_t offset, size_t lines, Error *error) {
    InputFile *content = file->content;
    struct stat status;
    if (fstat(file->descriptor, &status) != 0)
        return FAIL_ERRNO(error, NOT_RECORDED, content->path);
    if (lines > 1 && !start_successor(file, &status, error))
        return false;
    file->offset = offset;
    file->hash = sha256_start();
    content->is_absent = false;
    content->copy.size = content->keeps_copy ? offset : 0;
    while (file->size < offset) {
        if (!read_part(file, file->size, min_u64(file->size + CHUNK_BYTES, offset), &file->pending,
                       error))
            return false;
        sha256_add(&file->hash, buffer_bytes(&file->pending));
        if (!flush(file, error))
            return false;
    }
    return read_part(file, offset, max_u64(offset, (uint64_t)status.st_size), &file->replaced,
                     error);
}

bool locked_file_add(LockedFile *file, Bytes line, Error *error) {
    sha256_add(&file->hash, line);
    if (file->content->keeps_copy)
        buffer_append(&file->content->copy, line);
    buffer_append(&file->pending, line);
    return !file->successor || file->pending.size < CHUNK_BYTES || flush(file, error);
}

bool locked_file_seal(LockedFile *file, Error *error) {
    file->content->hash = sha256_finish(&file->hash);
    file->is_planned =
        !file->successor || (flush(file, error) && staged_seal(file->successor, error));
    return file->is_planned;
}

static bool write_tail(const LockedFile *file, const Buffer *tail) {
    return ftruncate(file->descriptor, (off_t)file->offset) == 0 &&
           write_at(file->descriptor, file->offset, buffer_bytes(tail)) &&
           fsync(file->descriptor) == 0;
}

static bool write_in_place(const LockedFile *file, Error *error) {
    return write_tail(file, &file->pending) ? sync_folder_of(file->path, error)
                                            : FAIL_ERRNO(error, NOT_RECORDED, file->content->path);
}

bool locked_file_write(LockedFile *file, Error *error) {
    Staged *successor = file->successor;
    bool ok = successor ? staged_put_in_place(successor, error) : write_in_place(file, error);
    if (successor && *successor->temporary)
        return false;
    if (successor) {
        close(file->descriptor);
        file->descriptor = file->successor_descriptor;
        file->successor_descriptor = -1;
    }
    if (!ok)
        locked_file_undo(file);
    return ok;
}

void locked_file_undo(const LockedFile *file) {
    write_tail(file, &file->replaced);
}
