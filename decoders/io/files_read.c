#include "decoders/io/descriptor.h"
#include "decoders/io/files.h"

#include <unistd.h>

const char *files_locate(const Files *files, const char *path) {
    return files->folder ? lasting_printf("%s/%s", files->folder, path) : path;
}

InputFile *files_find(const Files *files, const char *path) {
    FOR_EACH (file, files->inputs)
        if (path && !(*file)->is_absent && strcmp((*file)->path, path) == 0)
            return *file;
    return NULL;
}

static InputFile *add_input(Files *files, const char *path, bool keeps_copy) {
    InputFile *file = arena_alloc(lasting(), sizeof *file);
    *file = (InputFile){.path = lasting_printf("%s", path), .keeps_copy = keeps_copy};
    file->location = files_locate(files, file->path);
    LIST_PUSH(files->inputs, file);
    return file;
}

bool files_open_dump(Files *files, const char *path, uint64_t start, InputFile **file, Input *out,
                     Error *error) {
    *file = add_input(files, path, false);
    (*file)->start = start;
    return input_file_read(*file, -1, files->may_start_threads, out, error);
}

static const char standard_input[] = "/dev/stdin";

static bool open_text(Files *files, InputFile *file, TableTest *is_table, bool *is_windows_1252,
                      Input *out, Error *error) {
    bool is_standard_input = file->location == standard_input;
    size_t readers = 0;
    FOR_EACH (other, files->inputs)
        readers += is_standard_input && (*other)->location == standard_input;
    return input_file_read(file, is_standard_input ? STDIN_FILENO : -1, files->may_start_threads,
                           out, error) &&
           (readers <= 1 || FAIL(error, "only one file can be standard input")) &&
           input_decompress(out, LIMIT_FREE_TEXT_BYTES, error) &&
           input_decode_text(out, is_table, is_windows_1252, error);
}

static bool check_no_container(const Input *input, Error *error) {
    return !container_named(input->window) || FAIL(error, "%s", container_named(input->window));
}

bool files_open_text(Files *files, const char *path, TableTest *is_table, bool *is_windows_1252,
                     Input *out, Error *error) {
    InputFile *file = add_input(files, path, files->keeps_copies);
    file->location = strcmp(path, "-") == 0 ? standard_input : file->location;
    return open_text(files, file, is_table, is_windows_1252, out, error) &&
           check_no_container(out, error);
}

const char *location_without_sheet(const char *location) {
    const char *name = path_name(location);
    for (const char *end = name + strlen(name); strchr(name, '#') && end > name; end--) {
        const char *start =
            *end && *end != '#' ? NULL : lasting_printf("%.*s", (int)(end - location), location);
        if (start && access(start, F_OK) == 0)
            return start;
    }
    return location;
}

bool files_open_table(Files *files, const char *path, TableTest *is_table, bool *is_windows_1252,
                      Input *out, Error *error) {
    InputFile *file = add_input(files, path, files->keeps_copies);
    const char *whole = file->location;
    bool is_standard_input = path[0] == '-' && (!path[1] || path[1] == '#');
    file->location = is_standard_input ? standard_input : location_without_sheet(whole);
    const char *rest = is_standard_input ? file->path + 1 : whole + strlen(file->location);
    file->sheet = *rest ? rest + 1 : NULL;
    if (file->sheet) /* an output of that whole name would hide the workbook from the next run */
        LIST_PUSH(files->guarded, whole);
    if (!open_text(files, file, is_table, is_windows_1252, out, error))
        return false;
    out->sheet = file->sheet && *file->sheet ? file->sheet : NULL;
    return container_is_zip(out->window) ||
           (check_no_container(out, error) &&
            (!file->sheet || FAIL(error, "it is no .xlsx workbook, so it has no sheets; leave out "
                                         "the # and what follows it")));
}

bool files_read_small(Files *files, const char *path, Bytes *out, Error *error) {
    InputFile *file = add_input(files, path, true);
    Input input;
    bool ok = input_file_read(file, -1, false, &input, error) &&
              input_fill(&input, LIMIT_SMALL_FILE_BYTES + 1, error) &&
              (input.window.size <= LIMIT_SMALL_FILE_BYTES ||
               FAIL(error, "larger than the limit of %d MiB for a key, certificate or tree",
                    LIMIT_SMALL_FILE_BYTES / MEBIBYTE));
    input_close(&input);
    *out = bytes_of(buffer_text(&file->copy), file->copy.size);
    return ok || FAIL_AT(error, "%s", path);
}

bool files_open_log(Files *files, const char *path, bool for_writing, Input *out, Error *error) {
    const char *location = files_locate(files, path);
    *out = (Input){0};
    LIST_PUSH(files->guarded, location);
    if (!locked_file_open(location, for_writing, &files->log, error))
        return false;
    if (files->log->descriptor < 0)
        return true;
    files->log->content = add_input(files, path, files->keeps_copies);
    files->log->content->is_absent = files->log->was_created;
    return input_file_read(files->log->content, files->log->descriptor, false, out, error);
}

void files_close_log(Files *files) {
    locked_file_close(files->log);
    files->log = NULL;
}

bool input_file_copy(const InputFile *file, const char *path, Error *error) {
    if (file->keeps_copy)
        return write_whole_file(path, buffer_bytes(&file->copy), error);
    if (!file->is_regular)
        return FAIL(error, "%s: it is a pipe, so it cannot be copied; save it to a file",
                    file->path);
    InputFile again = {.path = file->path, .location = file->location};
    Input input;
    Staged *copy = NULL;
    bool ok = input_file_read(&again, -1, false, &input, error) && stage_file(path, &copy, error) &&
              input_drain(&input, copy->stream, error) &&
              (hash_equal(&again.hash, &file->hash) || FAIL(error, FILE_HAS_CHANGED));
    input_close(&input);
    return ok ? staged_commit(copy, error) : FAIL_AT(error, "%s", file->path);
}
