#include "cli/deliver.h"

#include "cli/terminal.h"
#include "decoders/io/output_file.h"

#include <unistd.h>

bool write_report_file(const Report *report, const Format *format, const char *path, Error *error) {
    OutputFile file;
    bool ok = output_open(path, &file, error) &&
              format->write(report, (Destination){.stream = file.stream}, error) &&
              output_commit(&file, error);
    output_discard(&file);
    return ok;
}

static bool refuse_input(const char *path, const char *input, Error *error) {
    return !path || !input || !(strcmp(path, input) == 0 || is_same_file(path, input)) ||
           FAIL(error, "%s: this is one of the inputs; give --output another name", path);
}

bool check_destination(const Arguments *arguments, Error *error) {
    return refuse_input(arguments->values[OPTION_OUTPUT], arguments->values[OPTION_SETTLEMENTS],
                        error);
}

bool deliver_report(const Report *report, const Format *format, const Arguments *arguments,
                    Error *error) {
    const char *path = arguments->values[OPTION_OUTPUT];
    if (!path)
        return format->write(report,
                             (Destination){stdout, terminal_width(STDOUT_FILENO),
                                           terminal_wants_colour(STDOUT_FILENO)},
                             error);
    FOR_EACH (input, report->provenance.inputs)
        if (!refuse_input(path, input->path, error))
            return false;
    return write_report_file(report, format, path, error);
}
