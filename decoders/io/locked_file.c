#include "decoders/io/locked_file.h"

#include "decoders/io/descriptor.h"
#include "decoders/io/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static void unlock(void *holder) {
    LockedFile *file = holder;
    struct stat status;
    if (file->descriptor < 0)
        return;
    if (*file->created && fstat(file->descriptor, &status) == 0 && !status.st_size)
        unlink(file->created);
    close(file->descriptor);
    file->descriptor = -1;
}

bool locked_file_open(const char *path, bool for_writing, LockedFile **out, Error *error) {
    LockedFile *file = *out = allocate_holder(sizeof *file, unlock);
    file->descriptor = -1;
    for (;;) {
        bool is_new = for_writing && access(path, F_OK) != 0;
        struct stat status;
        file->descriptor = descriptor_adopt(
            open(path, (for_writing ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC, 0666));
        if (file->descriptor < 0)
            return (errno == ENOENT && !for_writing) || FAIL_ERRNO(error, "cannot open");
        if (!is_new || !realpath(path, file->created))
            *file->created = '\0';
        if (flock(file->descriptor, for_writing ? LOCK_EX : LOCK_SH) != 0 ||
            fstat(file->descriptor, &status) != 0)
            return FAIL_ERRNO(error, "cannot lock");
        if (for_writing && !S_ISREG(status.st_mode))
            return FAIL(error, "it is not a regular file, so nothing can be appended to it");
        if (status.st_nlink || status.st_size || !S_ISREG(status.st_mode) || !for_writing)
            return true;
        close(
            file->descriptor); /* whoever held the lock had created it, and has removed it again */
    }
}

void locked_file_plan(LockedFile *file, uint64_t offset, Bytes tail) {
    Buffer *copy = &file->content->copy;
    file->offset = offset;
    file->tail = arena_copy(lasting(), tail);
    file->replaced = arena_copy(lasting(), bytes_after(buffer_bytes(copy), offset));
    file->content->is_absent = false;
    copy->size = offset;
    buffer_append(copy, tail);
    file->content->hash = sha256(buffer_bytes(copy));
}

static bool write_tail(const LockedFile *file, Bytes tail) {
    return ftruncate(file->descriptor, (off_t)file->offset) == 0 &&
           write_at(file->descriptor, file->offset, tail) && fsync(file->descriptor) == 0;
}

bool locked_file_write(const LockedFile *file, Error *error) {
    const InputFile *content = file->content;
    bool ok = write_tail(file, file->tail)
                  ? sync_folder_of(*file->created ? file->created : content->location, error)
                  : FAIL_ERRNO(error, "%s: cannot write, so nothing was recorded", content->path);
    if (!ok)
        locked_file_undo(file);
    return ok;
}

void locked_file_undo(const LockedFile *file) {
    write_tail(file, file->replaced);
}
