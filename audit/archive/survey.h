/* The quick look: tells an archive's files apart by content, and notes where their pages are. */
#pragma once

#include "audit/archive/archive.h"

/* Adds the folder or file at `path` to `archive`. */
MUST_USE bool archive_survey(const char *path, ArchiveStore *store, Archive *archive, Error *error);
