/* Folders. */
#pragma once

#include "decoders/base/arena.h"
#include "decoders/base/list.h"

typedef LIST(const char *) FolderEntries;

/* The paths of its entries, sorted bytewise, whatever the locale. */
MUST_USE bool folder_list(const char *path, Arena *arena, FolderEntries *entries, Error *error);
/* Creates the folder and those above it, unless they are there. */
MUST_USE bool folder_create(const char *path, Error *error);
/* Removes a folder of files, as far as it can. */
void folder_remove(const char *path);

/* A folder that must appear whole is filled under another name. This refuses one that is in use,
 * and gives that name, beside it. */
MUST_USE bool folder_plan_new(const char *path, Arena *arena, const char **staging, Error *error);
MUST_USE bool folder_put_in_place(const char *staging, const char *path, Error *error);
