/* Folders. */
#pragma once

#include "decoders/arena.h"
#include "decoders/list.h"

typedef LIST(const char *) FolderEntries;

/* The paths of its entries, sorted bytewise, whatever the locale. */
MUST_USE bool folder_list(const char *path, Arena *arena, FolderEntries *entries, Error *error);
/* Creates the folder and those above it, unless they are there. */
MUST_USE bool folder_create(const char *path, Error *error);
/* Removes a folder of files, as far as it can. */
void folder_remove(const char *path);
