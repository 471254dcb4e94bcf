/* A file that only grows at its end, shared between processes by a lock. Releasing it unlocks it.
 *
 * A kill can cut a write short. One line is appended in place, since its reader can tell half a
 * line. It cannot tell half of many, so those go into a successor, which takes the file's place. */
#pragma once

#include "decoders/io/input_file.h"
#include "decoders/io/staging.h"

typedef struct {
    int descriptor;      /* -1 if the file does not exist */
    char path[PATH_MAX]; /* as it is opened; for writing, with every link followed */
    bool was_created;    /* only to be locked, so it goes again unless it is written */
    InputFile *content;

    /* What is to be written, in place of the content from `offset` on. */
    bool is_planned;
    uint64_t offset;
    uint64_t size; /* of all that the file is to hold, before `pending` */
    Buffer pending;
    Buffer replaced;
    Sha256 hash;
    Staged *successor; /* or NULL */
    int successor_descriptor;
} LockedFile;

/* Waits for the lock. For writing, a file that does not exist is created. */
MUST_USE bool locked_file_open(const char *path, bool for_writing, LockedFile **out, Error *error);
void locked_file_close(LockedFile *file);

/* These three change nothing yet. After them, `content` is what the file will hold. */
MUST_USE bool locked_file_plan(LockedFile *file, uint64_t offset, size_t lines, Error *error);
MUST_USE bool locked_file_add(LockedFile *file, Bytes line, Error *error);
MUST_USE bool locked_file_seal(LockedFile *file, Error *error);

/* While staging is held. Returns once the plan is on disk; on failure the file holds what it did.
 * Neither allocates. */
MUST_USE bool locked_file_write(LockedFile *file, Error *error);
void locked_file_undo(const LockedFile *file);
