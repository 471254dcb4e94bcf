#include "cli/deliver.h"

#include "decoders/output_file.h"

#include <sys/ioctl.h>
#include <unistd.h>

static bool is_input(const char *path, const Report *report, const Arguments *arguments) {
    static const Option files[] = {OPTION_JOURNAL, OPTION_EXPECT, OPTION_SETTLEMENTS,
                                   OPTION_ROOT_KEY, OPTION_HASH_TREE};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (arguments->values[files[i]] && is_same_file(path, arguments->values[files[i]]))
            return true;
    FOR_EACH (operand, arguments->operands)
        if (is_same_file(path, *operand))
            return true;
    FOR_EACH (ledger, report->ledgers)
        FOR_EACH (file, ledger->archive.files)
            if (is_same_file(path, *file))
                return true;
    return false;
}

static unsigned terminal_width(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool deliver_report(const Report *report, const Format *format, const Arguments *arguments,
                    Error *error) {
    const char *path = arguments->values[OPTION_OUTPUT];
    if (!path)
        return format->write(report, (Destination){stdout, terminal_width()}, error);
    if (is_input(path, report, arguments))
        return FAIL(error, "%s: this is one of the inputs; give --output another name", path);
    OutputFile file;
    bool ok = output_open(path, &file, error) &&
              format->write(report, (Destination){.stream = file.stream}, error) &&
              output_commit(&file, error);
    output_discard(&file);
    return ok;
}
