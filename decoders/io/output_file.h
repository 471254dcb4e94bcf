/* A file that appears whole or not at all: written beside its place, synced, then renamed. */
#pragma once

#include "decoders/base/buffer.h"

typedef struct {
    FILE *stream;
    char *path;
    Buffer temporary_path; /* empty for a device or pipe, which is written directly */
} OutputFile;

/* Temporary files start with this, so that one left by a crash is known for what it is. */
#define OUTPUT_TEMPORARY_PREFIX ".icrc3-partial-"

MUST_USE bool output_open(const char *path, OutputFile *out, Error *error);
/* Puts the file in place, unless any write to it failed. Either way it is closed. */
MUST_USE bool output_commit(OutputFile *file, Error *error);
/* Closes it and leaves nothing behind. Harmless after a commit or a failed open. */
void output_discard(OutputFile *file);
MUST_USE bool output_write_whole(const char *path, const Buffer *content, Error *error);
MUST_USE bool output_copy(const char *from, const char *to, Error *error);
/* Makes the entry of `path` in its folder survive a power cut. */
MUST_USE bool sync_folder_of(const char *path, Error *error);
/* Whether both paths exist and lead to the same file. */
bool is_same_file(const char *a, const char *b);
/* Creates a file in $TMPDIR or /tmp, and puts its name in `path`. The caller removes it. */
MUST_USE bool temporary_file_open(Buffer *path, FILE **out, Error *error);
