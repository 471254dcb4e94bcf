/* Rosetta's database, as a file of an archive. */
#include "audit/archive/collect.h"
#include "audit/family/icp.h"
#include "decoders/dump/rosetta.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *const companions[] = {"-wal", "-journal"};

bool is_database_companion(const char *path) {
    const char *ending = strrchr(path, '-');
    return ending && (strcmp(ending, companions[0]) == 0 || strcmp(ending, companions[1]) == 0);
}

static bool take_row(void *context, RosettaRow row, Error *error) {
    Hash hash = row.hash_to_confirm ? value_hash(row.value, lasting()) : (Hash){0};
    if (row.hash_to_confirm && !bytes_equal(hash_bytes(&hash), *row.hash_to_confirm))
        return FAIL(error, "this kind of operation cannot be rebuilt from Rosetta's record; export "
                           "the ledger with icrc3-export");
    return collect_value(context, row.is_encoded ? &icp_family : &icrc3_family, row.id, row.value,
                         error);
}

static bool save(Input *input, const char *path, Bytes padding, Error *error) {
    Staged *copy = NULL;
    if (!stage_file(path, &copy, error) || !input_drain(input, copy->stream, error))
        return false;
    fwrite(padding.data, 1, padding.size, copy->stream);
    return staged_commit(copy, error);
}

/* The last bytes of a journal can name any other file, which SQLite would then delete. Padding
 * hides such a name, and is no record in either kind of companion. */
static bool save_companion(Files *files, const char *path, const char *copy, Error *error) {
    struct stat status;
    if (stat(files_locate(files, path), &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    InputFile *file = NULL;
    Input input;
    bool ok = files_open_dump(files, path, 0, &file, &input, error) &&
              save(&input, copy, BYTES("\0\0\0\0\0\0\0\0"), error);
    input_close(&input);
    return ok || FAIL_AT(error, "%s", path);
}

/* SQLite keeps the companions beside the file that a link leads to. */
static const char *real_name(const InputFile *file) {
    struct stat status;
    bool is_link =
        file->is_regular && lstat(file->location, &status) == 0 && S_ISLNK(status.st_mode);
    const char *target = is_link ? path_resolve(file->location) : NULL;
    return target ? target : file->path;
}

/* SQLite reads a private copy, so that what it reads is what was hashed, and the evidence is
 * untouched. */
bool database_collect(Collector *collector, Input *input, Error *error) {
    Staged *folder = NULL;
    if (!stage_scratch_folder(&folder, error))
        return false;
    const char *copy = lasting_printf("%s/database", folder->temporary);
    bool ok = save(input, copy, BYTES(""), error);
    for (size_t i = 0; ok && i < COUNT_OF(companions); i++)
        ok = save_companion(collector->store->files,
                            lasting_printf("%s%s", real_name(collector->file), companions[i]),
                            lasting_printf("%s%s", copy, companions[i]), error);
    collector->recognised = true;
    ok = ok && rosetta_read(copy, take_row, collector, &collector->recognised, error);
    if (!collector->recognised)
        collector->stray = "it is an SQLite database, but not Rosetta's";
    unlink(copy);
    release(folder);
    return ok;
}
