#include "decoders/io/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static void close_keeping_errno(int descriptor) {
    int cause = errno;
    close(descriptor);
    errno = cause;
}

int descriptor_adopt(int descriptor) {
    if (descriptor < 0 || descriptor > STDERR_FILENO)
        return descriptor;
    int higher = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close_keeping_errno(descriptor);
    return higher;
}

bool stream_adopt(int descriptor, const char *mode, FILE **out) {
    descriptor = descriptor_adopt(descriptor);
    *out = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (!*out && descriptor >= 0)
        close_keeping_errno(descriptor);
    return *out != NULL;
}

bool read_at(int descriptor, uint64_t offset, uint8_t *into, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(descriptor, into + done, size - done, (off_t)(offset + done));
        if (got <= 0)
            return got < 0 ? FAIL_ERRNO(error, "cannot read") : FAIL(error, FILE_HAS_CHANGED);
        done += (size_t)got;
    }
    return true;
}

bool write_at(int descriptor, uint64_t offset, Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written =
            pwrite(descriptor, bytes.data + done, bytes.size - done, (off_t)(offset + done));
        if (written <= 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool stream_flush(FILE *stream) {
    if (fflush(stream) != 0)
        return false;
    errno = EIO; /* the cause of an earlier failure is long overwritten */
    return !ferror(stream);
}
