/* The folder that a network program writes to. */
#pragma once

#include "decoders/io/folder.h"

/* Creates it, and keeps other runs out of it until the heap is freed. */
MUST_USE bool folder_lock(const char *path, Error *error);
/* The name of the first entry that keeps it from being called empty, or NULL. */
MUST_USE bool folder_first_content(const char *path, const char **name, Error *error);
