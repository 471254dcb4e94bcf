#include "cli/exit.h"

#include "decoders/value/text.h"

void complain(const char *program, const char *message) {
    Buffer escaped = {0};
    text_append_escaped(&escaped, bytes_of_text(message));
    fprintf(stderr, "%s: %s\n", program, escaped.failed ? "out of memory" : buffer_text(&escaped));
    buffer_free(&escaped);
}

ExitCode finish_output(const char *program, ExitCode code) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    Error error;
    error_from_errno(&error, "cannot write to standard output");
    complain(program, error.message);
    return EXIT_BAD_INPUT;
}
