#include "api/job.h"

#include "api/bundle.h"
#include "api/overwrite.h"
#include "audit/request/stored_options.h"
#include "decoders/io/descriptor.h"

#include <sys/stat.h>

typedef struct {
    Destination destination;
    const char *name;
    bool is_staged;
} Outlet;

static void close_stream(void *holder) {
    FILE **stream = holder;
    if (*stream)
        fclose(*stream);
}

static bool is_stream(const struct stat *file, FILE *stream) {
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

/* A pipe or a device cannot be replaced, so it is written to, as the console is. */
static bool open_outlet(Files *files, const char *path, const Destination *console, Outlet *out,
                        Error *error) {
    struct stat status;
    bool exists = path && stat(path, &status) == 0;
    *out = (Outlet){.name = path ? path : "standard output"};
    if (!path || (exists && console && is_stream(&status, console->stream))) {
        out->destination = console ? *console : out->destination;
        return !console || files_check_stream(files, console->stream, out->name, error);
    }
    out->is_staged = !exists || S_ISREG(status.st_mode);
    if (out->is_staged)
        return files_stage(files, path, &out->destination.stream, error);
    FILE **stream = allocate_holder(sizeof(FILE *), close_stream);
    out->destination.stream = *stream = fopen(path, "w");
    return *stream || FAIL_ERRNO(error, "%s: cannot write", path);
}

bool job_run(const Request *request, Console *console, Result **out, Error *error) {
    const View *view = view_of(request->usage);
    const Format *format = NULL;
    Files *files = allocate(1, sizeof *files);
    Outlet outlet;
    files->keeps_copies = true; /* of the settings, which may ask for a bundle */
    if (!request_with_settings(request, files, &request, error))
        return false;
    const char *const *values = request->values;
    files->keeps_copies = values[OPTION_BUNDLE] != NULL;
    if (console) {
        console->destination.is_brief = !values[OPTION_ALL] && !values[OPTION_OUTPUT];
        console->expects_json = values[OPTION_FORMAT] && strcmp(values[OPTION_FORMAT], "json") == 0;
    }
    if (!request_check_complete(request, error) ||
        !format_find(values[OPTION_FORMAT], view, &format, error) ||
        !command_run(view->command, request, files, out, error))
        return false;

    if ((values[OPTION_BUNDLE] && !bundle_stage(*out, error)) ||
        (values[OPTION_RECEIPT] &&
         !overwrite_check(files, values[OPTION_RECEIPT], &(*out)->log, error)) ||
        !open_outlet(files, values[OPTION_OUTPUT], console ? &console->destination : NULL, &outlet,
                     error) ||
        (format_is_binary(format) && outlet.destination.width &&
         !FAIL(error, "a workbook cannot be shown in a terminal; give --output FILE")) ||
        (outlet.is_staged && !format_write(format, *out, outlet.destination, error)) ||
        (outlet.is_staged && !overwrite_check(files, outlet.name, &(*out)->log, error)))
        return false;
    bool reports_first = view->command->reports_first;
    return (reports_first || files_commit(files, error)) &&
           (outlet.is_staged || !outlet.destination.stream ||
            job_write(format, *out, outlet.destination, outlet.name, error)) &&
           (!reports_first || files_commit(files, error));
}

bool job_write(const Format *format, const Result *result, Destination destination,
               const char *name, Error *error) {
    return format_write(format, result, destination, error) &&
           (stream_flush(destination.stream) || FAIL_ERRNO(error, "cannot write to %s", name));
}
