#include "cli/network/out_folder.h"

#include "decoders/io/staging.h"
#include "decoders/value/fields.h"

bool folder_lock(const char *path, Error *error) {
    void *lock = NULL;
    if (!folder_take_lock(path, false, &lock, error))
        return false;
    return lock || FAIL(error, "%s: another export or probe is writing to this folder", path);
}

/* What an interrupted run leaves, and what others put into a folder that its owner calls empty. */
static bool counts_for_nothing(Bytes name) {
    static const char *const names[] = {"lost+found", ".DS_Store", ".gitkeep", ".gitignore", NULL};
    return bytes_start_with(name, BYTES(STAGING_PREFIX)) || is_one_of(name, names);
}

bool folder_first_content(const char *path, const char **name, Error *error) {
    Paths entries = {0};
    *name = NULL;
    if (!folder_list(path, &entries, error))
        return false;
    FOR_EACH (entry, entries)
        if (!*name && !counts_for_nothing(bytes_of_text(path_name(*entry))))
            *name = path_name(*entry);
    return true;
}
