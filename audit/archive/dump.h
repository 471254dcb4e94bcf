/* One file of an archive. */
#pragma once

#include "audit/archive/archive.h"

/* Adds the file's blocks, tips or ledger information to `archive`. A file that is none of these
 * is no error: `*stray` then says so, and is NULL otherwise. A file that starts like a dump and
 * then breaks is an error. `path` must last as long as the archive. */
MUST_USE bool dump_survey(const char *path, ArchiveStore *store, Archive *archive,
                          const char **stray, Error *error);
