#include "cli/program.h"
#include "reports/format.h"

static void print_overview(FILE *stream) {
    fprintf(stream,
            "Usage: icrc3-audit COMMAND [ARGUMENT]...\n\n"
            "A payment to an ICRC ledger timed out: did it happen? This answers offline, from\n"
            "an export of the ledger's blocks that it first proves against the network's key.\n\n"
            "Commands:\n");
    for (const View *const *view = views; *view; view++)
        fprintf(stream, "  %-13s%s\n", (*view)->command->usage.name,
                (*view)->command->usage.summary);
    fprintf(stream, "\nExit codes:\n"
                    "  0  nothing needs attention\n"
                    "  1  calls that wait or need a decision, findings or differences\n"
                    "  2  bad usage, or input that cannot be read\n"
                    "  3  verification failed\n\n"
                    "icrc3-audit COMMAND --help gives a command's options.\n");
}

static bool dispatch(void *context, Error *error) {
    Program *program = context;
    char *const *words = program->argv + 1;
    Bytes first = bytes_of_text(words[0]);
    bool wants_help =
        bytes_are(first, "help") || bytes_are(first, "--help") || bytes_are(first, "-h");
    const View *view = view_find(wants_help && words[1] ? words[1] : words[0]);
    if (view && !wants_help)
        return program_report(program, &view->command->usage, 1, error);
    if (view)
        usage_print(&view->command->usage);
    else if (wants_help)
        print_overview(stdout);
    else
        program->lacks_command = !program_shows_version(program);
    return !program->lacks_command ||
           FAIL(error, "unknown command \"%s\"; see icrc3-audit --help", words[0]);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    return program_run(&(Program){"icrc3-audit", argc, .argv = argv}, dispatch);
}
