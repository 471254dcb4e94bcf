#include "decoders/io/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const struct stat *output, const char *input) {
    struct stat status;
    return S_ISREG(output->st_mode) && stat(input, &status) == 0 &&
           status.st_dev == output->st_dev && status.st_ino == output->st_ino;
}

/* The input that this file is, by whatever name or link it was reached; or NULL. */
static const char *input_that_is(const Files *files, const struct stat *output) {
    FOR_EACH (input, files->inputs)
        if (is_same_file(output, (*input)->location))
            return (*input)->path;
    FOR_EACH (input, files->guarded)
        if (is_same_file(output, location_without_sheet(*input)))
            return *input;
    return NULL;
}

bool files_has_input(const Files *files, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        return input_that_is(files, &status) != NULL;
    FOR_EACH (input, files->guarded) {
        const char *missing = access(*input, F_OK) != 0 ? path_resolve(*input) : NULL;
        if (missing && strcmp(missing, path) == 0)
            return true;
    }
    return false;
}

bool files_check_stream(const Files *files, FILE *stream, const char *name, Error *error) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0 ||
        (fcntl(fileno(stream), F_GETFL) & O_ACCMODE) == O_RDONLY)
        return FAIL(error, "%s is closed, so the report cannot be written; give --output FILE",
                    name);
    const char *input = input_that_is(files, &status);
    return !input ||
           FAIL(error, "%s is %s, which is one of the inputs; send it elsewhere", name, input);
}

bool files_stage(Files *files, const char *path, FILE **stream, Error *error) {
    const char *resolved = path_resolve(path);
    const char *place = path;
    /* A file in a folder that is itself still staged goes along with that folder. */
    FOR_EACH (output, files->outputs) {
        size_t size = strlen((*output)->path);
        if (!resolved || strncmp(resolved, (*output)->path, size) != 0 ||
            (resolved[size] && resolved[size] != '/'))
            continue;
        place = lasting_printf("%s%s", (*output)->temporary, resolved + size);
        if (access(place, F_OK) == 0)
            return FAIL(error, "%s: this is another of the outputs; give it a name of its own",
                        path);
    }
    Staged *file = NULL;
    if (!stage_file(place, &file, error))
        return false;
    file->name = path;
    *stream = file->stream;
    if (place == path)
        LIST_PUSH(files->outputs, file);
    else
        LIST_PUSH(files->enclosed, file);
    return true;
}

bool files_stage_folder(Files *files, const char *path, const char **staging, Error *error) {
    Staged *folder = NULL;
    if (!stage_folder(path, &folder, error))
        return false;
    LIST_PUSH(files->outputs, folder);
    *staging = folder->temporary;
    return true;
}

bool files_stage_update(Files *files, const char *path, Bytes content, Error *error) {
    Staged *file = NULL;
    if (!stage_file(path, &file, error))
        return false;
    fwrite(content.data, 1, content.size, file->stream);
    LIST_PUSH(files->updates, file);
    return staged_seal(file, error);
}

void files_unstage(Files *files) {
    release(files->outputs.items[--files->outputs.count]);
}

static bool prepare(Files *files, Error *error) {
    FOR_EACH (file, files->enclosed)
        if (!staged_commit(*file, error))
            return false;
    FOR_EACH (output, files->outputs) {
        if (files_has_input(files, (*output)->path))
            return FAIL(error, "%s: this is one of the inputs; give the output another name",
                        (*output)->name);
        if (!staged_seal(*output, error))
            return false;
    }
    LIST_APPEND(files->outputs, files->updates);
    return true;
}

/* The log goes first, since it alone can be taken back. */
static bool put_in_place(const Files *files, Error *error) {
    LockedFile *log = files->log && files->log->is_planned ? files->log : NULL;
    if (log && !locked_file_write(log, error))
        return false;
    FOR_EACH (output, files->outputs) {
        if (staged_put_in_place(*output, error))
            continue;
        if (log && output == files->outputs.items && *(*output)->temporary)
            locked_file_undo(log);
        return false;
    }
    return true;
}

bool files_commit(Files *files, Error *error) {
    if (!prepare(files, error))
        return false;
    staging_hold();
    bool ok = put_in_place(files, error);
    staging_let_go();
    files_close_log(files);
    release(files->lock);
    files->lock = NULL;
    return ok;
}
