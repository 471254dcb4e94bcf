/* A file that a result rests on. It is hashed as it is read, so the hash is of the very bytes that
 * were used. */
#pragma once

#include "decoders/io/input.h"
#include "decoders/value/sha256.h"

typedef struct {
    const char *path;     /* as the user wrote it */
    const char *location; /* where it is opened */
    const char *sheet;    /* what follows the # of FILE#Sheet, or NULL */
    uint64_t start;       /* the offset from which it is read and hashed */
    bool is_regular;      /* so it can be read again */
    bool is_absent;       /* it was made only to be locked */
    bool keeps_copy;
    Buffer copy;
    Hash hash; /* once it has been read to its end */
} InputFile;

/* Reads from `descriptor`, which stays the caller's, or with -1 from the file's location. With
 * `may_start_thread`, a large file is hashed while it is parsed. */
MUST_USE bool input_file_read(InputFile *file, int descriptor, bool may_start_thread, Input *out,
                              Error *error);
