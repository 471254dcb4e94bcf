#include "audit/archive/spool.h"

#include "decoders/limits.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    SPOOL_MEMORY_BYTES = 4 * MEBIBYTE
};

bool temporary_file_open(Buffer *path, FILE **out, Error *error) {
    const char *folder = getenv("TMPDIR");
    folder = folder && *folder ? folder : "/tmp";
    buffer_printf(path, "%s/icrc3-audit-XXXXXX", folder);
    int file = mkstemp((char *)buffer_text(path));
    *out = file < 0 ? NULL : fdopen(file, "w+b");
    if (*out)
        return true;
    error_from_errno(error, "cannot create a temporary file in %s (set TMPDIR to change that)",
                     folder);
    if (file >= 0) {
        unlink(buffer_text(path));
        close(file);
    }
    return false;
}

bool read_at(int file, uint64_t offset, uint8_t *into, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(file, into + done, size - done, (off_t)(offset + done));
        if (got <= 0)
            return got < 0 ? FAIL_ERRNO(error, "cannot read")
                           : FAIL(error, "the file changed while it was being read; run again");
        done += (size_t)got;
    }
    return true;
}

static bool open_file(Spool *spool, Error *error) {
    Buffer path = {0};
    bool ok = temporary_file_open(&path, &spool->file, error);
    if (ok)
        unlink(buffer_text(&path));
    buffer_free(&path);
    return ok;
}

bool spool_settle(Spool *spool, Error *error) {
    if (spool->pending.failed)
        return FAIL_MEMORY(error);
    if (spool->pending.size < SPOOL_MEMORY_BYTES)
        return true;
    if (!spool->file && !open_file(spool, error))
        return false;
    if (fwrite(spool->pending.data, spool->pending.size, 1, spool->file) != 1 ||
        fflush(spool->file) != 0)
        return FAIL_ERRNO(error,
                          "cannot write a temporary file (set TMPDIR to a folder with room)");
    spool->in_file += spool->pending.size;
    spool->pending.size = 0;
    return true;
}

bool spool_read(const Spool *spool, uint64_t offset, uint8_t *into, size_t size, Error *error) {
    size_t from_file = offset < spool->in_file ? min_size(size, spool->in_file - offset) : 0;
    if (from_file < size)
        memcpy(into + from_file, spool->pending.data + (offset + from_file - spool->in_file),
               size - from_file);
    return !from_file || read_at(fileno(spool->file), offset, into, from_file, error);
}

void spool_free(Spool *spool) {
    if (spool->file)
        fclose(spool->file);
    buffer_free(&spool->pending);
    *spool = (Spool){0};
}
