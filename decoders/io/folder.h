/* Folders and paths. Texts last as long as the heap. */
#pragma once

#include "decoders/base/base.h"

typedef LIST(const char *) Paths;

/* The paths of its entries, sorted bytewise, whatever the locale. */
MUST_USE bool folder_list(const char *path, Paths *entries, Error *error);
/* Creates the folder and those above it, unless they are there. */
MUST_USE bool folder_create(const char *path, Error *error);
/* Creates it, and locks it until `*lock` is released. Without `waits`, that is NULL if another
 * process has the lock. */
MUST_USE bool folder_take_lock(const char *path, bool waits, void **lock, Error *error);

/* Removes a folder with all that is in it, as far as it can. It follows no link. */
void folder_remove(const char *path);
/* Makes the entry of `path` in its folder survive a power cut. It allocates nothing. */
MUST_USE bool sync_folder_of(const char *path, Error *error);

/* What follows the last slash. */
const char *path_name(const char *path);
const char *path_folder(const char *path);
/* Absolute, and with every link followed, whether or not the end exists. NULL sets errno. */
const char *path_resolve(const char *path);
