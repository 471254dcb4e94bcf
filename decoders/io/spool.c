#include "decoders/io/spool.h"

#include "decoders/base/limits.h"
#include "decoders/io/input.h"
#include "decoders/io/output_file.h"

#include <unistd.h>

enum {
    SPOOL_MEMORY_BYTES = 4 * MEBIBYTE
};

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
