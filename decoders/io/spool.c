#include "decoders/io/spool.h"

#include "decoders/io/descriptor.h"

#include <unistd.h>

enum {
    SPOOL_MEMORY_BYTES = 4 * MEBIBYTE
};

static bool open_file(Spool *spool, Error *error) {
    Staged *folder = NULL;
    if (!stage_scratch_folder(&folder, error) ||
        !stage_file(lasting_printf("%s/spool", folder->temporary), &spool->file, error))
        return false;
    unlink(spool->file->temporary);
    release(folder);
    return true;
}

bool spool_settle(Spool *spool, Error *error) {
    if (spool->pending.size < SPOOL_MEMORY_BYTES)
        return true;
    if (!spool->file && !open_file(spool, error))
        return false;
    if (!write_at(fileno(spool->file->stream), spool->in_file, buffer_bytes(&spool->pending)))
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
    return !from_file || read_at(fileno(spool->file->stream), offset, into, from_file, error);
}
