#include "decoders/io/output_file.h"

#include "decoders/io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Of "a/b/c" that is "a/b/", and of "c" nothing. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static FILE *create_temporary(OutputFile *file) {
    for (unsigned attempt = 0;; attempt++) {
        file->temporary_path.size = 0;
        buffer_printf(&file->temporary_path, "%.*s" OUTPUT_TEMPORARY_PREFIX "%ld-%u",
                      folder_length(file->path), file->path, (long)getpid(), attempt);
        FILE *stream =
            file->temporary_path.failed ? NULL : fopen(buffer_text(&file->temporary_path), "wbxe");
        if (!stream)
            file->temporary_path.size = 0;
        if (stream || errno != EEXIST)
            return stream;
    }
}

bool output_open(const char *path, OutputFile *out, Error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool direct = exists && !S_ISREG(status.st_mode);
    /* Through a symbolic link, the file that it leads to is the one to replace. */
    *out = (OutputFile){.path = exists && !direct ? realpath(path, NULL) : strdup(path)};
    if (out->path)
        out->stream = direct ? fopen(path, "wbe") : create_temporary(out);
    if (out->stream &&
        (!exists || direct || fchmod(fileno(out->stream), status.st_mode & 0777) == 0))
        return true;
    error_from_errno(error, "%s: cannot write", path);
    output_discard(out);
    return false;
}

bool sync_folder_of(const char *path, Error *error) {
    Buffer name = {0};
    buffer_printf(&name, "%.*s.", folder_length(path), path);
    if (name.failed)
        return FAIL_MEMORY(error);
    int folder = open(buffer_text(&name), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some file systems cannot sync a folder, and a folder may be writable but not readable. */
    bool ok = (folder >= 0 ? fsync(folder) == 0 || errno == EINVAL : errno == EACCES) ||
              FAIL_ERRNO(error, "%s: cannot sync its folder", path);
    if (folder >= 0)
        close(folder);
    buffer_free(&name);
    return ok;
}

bool output_commit(OutputFile *file, Error *error) {
    bool ok = fflush(file->stream) == 0 && !ferror(file->stream);
    if (ok && file->temporary_path.size)
        ok = fsync(fileno(file->stream)) == 0 &&
             rename(buffer_text(&file->temporary_path), file->path) == 0;
    if (!ok)
        error_from_errno(error, "%s: cannot write", file->path);
    if (ok && file->temporary_path.size) {
        file->temporary_path.size = 0;
        ok = sync_folder_of(file->path, error);
    }
    output_discard(file);
    return ok;
}

void output_discard(OutputFile *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->temporary_path.size)
        unlink(buffer_text(&file->temporary_path));
    buffer_free(&file->temporary_path);
    free(file->path);
    *file = (OutputFile){0};
}

bool output_write_whole(const char *path, const Buffer *content, Error *error) {
    OutputFile file;
    if (content->failed)
        return FAIL_MEMORY(error);
    if (!output_open(path, &file, error))
        return false;
    if (content->size)
        fwrite(content->data, 1, content->size, file.stream);
    return output_commit(&file, error);
}

bool output_copy(const char *from, const char *to, Error *error) {
    Input input;
    OutputFile file = {0};
    bool ok = (input_open_file(&input, from, error) || FAIL_AT(error, "%s", from)) &&
              output_open(to, &file, error) &&
              (input_drain(&input, file.stream, error) || FAIL_AT(error, "%s", to)) &&
              output_commit(&file, error);
    input_close(&input);
    output_discard(&file);
    return ok;
}

bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool temporary_file_open(Buffer *path, FILE **out, Error *error) {
    const char *folder = getenv("TMPDIR");
    folder = folder && *folder ? folder : "/tmp";
    buffer_printf(path, "%s/icrc3-audit-XXXXXX", folder);
    int file = path->failed ? -1 : mkstemp((char *)buffer_text(path));
    *out = file < 0 ? NULL : fdopen(file, "w+b");
    if (*out)
        return true;
    error_from_errno(error, "cannot create a temporary file in %s (set TMPDIR to change that)",
                     folder);
    if (file >= 0) {
        unlink(buffer_text(path));
        close(file);
    }
    return false;
}
