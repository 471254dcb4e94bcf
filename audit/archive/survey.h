/* The quick look: tells an archive's files apart by content, and notes where their pages are. */
#pragma once

#include "audit/archive/archive.h"

/* Adds the folder or file at `path` to `archive`, from the store's `start` on. */
MUST_USE bool archive_survey(const char *path, ArchiveStore *store, Archive *archive, Error *error);

/* The same for the folder of earlier tips in the folder at `path`, if there is one. */
MUST_USE bool archive_survey_earlier_tips(const char *path, ArchiveStore *store, Archive *archive,
                                          Error *error);

/* Adds the file's blocks, tips or ledger information to `archive`. A file that is none of these
 * is no error: `*stray` then says so, and is NULL otherwise. A file that starts like a dump and
 * then breaks is an error. */
MUST_USE bool dump_survey(const char *path, ArchiveStore *store, Archive *archive,
                          const char **stray, Error *error);

/* The same, for a file whose bytes `input` gives. */
MUST_USE bool dump_survey_input(const InputFile *file, Input *input, ArchiveStore *store,
                                Archive *archive, const char **stray, Error *error);
