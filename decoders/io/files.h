/* The files of one run, and the one guarded way to write.
 *
 * Every input is opened through here, and every output is staged through here. Nothing is written
 * until files_commit has found that no output is an input, and that all of them are on disk. */
#pragma once

#include "decoders/io/filter.h"
#include "decoders/io/locked_file.h"
#include "decoders/io/staging.h"

/* Zeroed, it is ready. */
typedef struct {
    const char *folder; /* where the paths of inputs start, if not in the current one */
    bool keeps_copies;  /* of all inputs but dumps */
    bool may_start_threads;
    LIST(InputFile *) inputs;
    Paths guarded; /* inputs that were not read here, or do not exist */
    LIST(Staged *) outputs;
    LIST(Staged *) enclosed; /* within a folder that is one of the outputs */
    LIST(Staged *) updates;
    LockedFile *log;
    void *lock; /* of a folder, which is held until the commit; or NULL */
} Files;

const char *files_locate(const Files *files, const char *path);
/* The FILE of FILE#Sheet: the longest start that exists, since either may hold a # itself. */
const char *location_without_sheet(const char *location);
/* NULL if no file was read under this path. */
InputFile *files_find(const Files *files, const char *path);

/* Gives the bytes from `start` on as they are. Close the input whether or not this, or the next,
 * succeeds. */
MUST_USE bool files_open_dump(Files *files, const char *path, uint64_t start, InputFile **file,
                              Input *out, Error *error);
/* Decompresses and decodes a file whose content will be held in memory. See input_decode_text.
 * The path "-" is standard input. */
MUST_USE bool files_open_text(Files *files, const char *path, TableTest *is_table,
                              bool *is_windows_1252, Input *out, Error *error);
/* The same, but a zip file is given as it is, and the path may be FILE#Sheet. */
MUST_USE bool files_open_table(Files *files, const char *path, TableTest *is_table,
                               bool *is_windows_1252, Input *out, Error *error);
/* Reads at most LIMIT_SMALL_FILE_BYTES, which stay in the file's copy. */
MUST_USE bool files_read_small(Files *files, const char *path, Bytes *out, Error *error);
/* Locks the run's log until the commit. If it does not exist, `log->content` is NULL. */
MUST_USE bool files_open_log(Files *files, const char *path, bool for_writing, Input *out,
                             Error *error);

void files_close_log(Files *files);

/* By whatever name or link. */
bool files_has_input(const Files *files, const char *path);
/* The stream is the run's to write. */
MUST_USE bool files_stage(Files *files, const char *path, FILE **stream, Error *error);
/* `*staging` is the folder to fill. */
MUST_USE bool files_stage_folder(Files *files, const char *path, const char **staging,
                                 Error *error);
/* The one way to replace an input: for when that is what the user asked for. */
MUST_USE bool files_stage_update(Files *files, const char *path, Bytes content, Error *error);
/* Forgets the output that was staged last. */
void files_unstage(Files *files);
/* For an output that cannot be staged, such as standard output. */
MUST_USE bool files_check_stream(const Files *files, FILE *stream, const char *name, Error *error);
MUST_USE bool files_commit(Files *files, Error *error);

/* Writes the bytes that were read from `file` to `path`, or fails. */
MUST_USE bool input_file_copy(const InputFile *file, const char *path, Error *error);
