/* A file that only grows at its end, shared between processes by a lock. Releasing it unlocks it.
 */
#pragma once

#include "decoders/io/input_file.h"

#include <limits.h>

typedef struct {
    int descriptor;         /* -1 if the file does not exist */
    char created[PATH_MAX]; /* if it was made only to be locked, it goes again unless it is written
                             */
    InputFile *content;
    /* What is to be written, in place of the content from `offset` on. */
    uint64_t offset;
    Bytes tail;
    Bytes replaced;
} LockedFile;

/* Waits for the lock. For writing, a file that does not exist is created. */
MUST_USE bool locked_file_open(const char *path, bool for_writing, LockedFile **out, Error *error);
/* Writes nothing yet. `content`, which must have kept its copy, becomes what the file will hold. */
void locked_file_plan(LockedFile *file, uint64_t offset, Bytes tail);
/* Returns once the plan is on disk; on failure the file is as it was. Neither allocates. */
MUST_USE bool locked_file_write(const LockedFile *file, Error *error);
void locked_file_undo(const LockedFile *file);
