#include "cli/bundle.h"
#include "cli/commands.h"
#include "cli/deliver.h"
#include "cli/exit.h"
#include "cli/progress.h"
#include "cli/provenance.h"

#include <signal.h>

static const char program[] = "icrc3-audit";

static void print_overview(FILE *stream) {
    fprintf(stream,
            "Usage: icrc3-audit COMMAND [ARGUMENT]...\n\n"
            "A payment to an ICRC ledger timed out: did it happen? This answers offline, from\n"
            "an export of the ledger's blocks that it first proves against the network's key.\n\n"
            "Commands:\n");
    for (const Command *command = commands; command->usage; command++)
        fprintf(stream, "  %-13s%s\n", command->usage->name, command->usage->summary);
    fprintf(stream, "\nExit codes:\n"
                    "  0  nothing needs attention\n"
                    "  1  ambiguous calls, findings or differences\n"
                    "  2  bad usage, or input that cannot be read\n"
                    "  3  verification failed\n\n"
                    "icrc3-audit COMMAND --help gives a command's options.\n");
}

static bool make_report(const Command *command, const Arguments *arguments, Report *report,
                        Error *error) {
    ProgressBar bar = {0};
    icrc3_options options;
    if (!arguments_to_options(arguments, &options, error))
        return false;
    options.progress = progress_is_wanted() ? progress_update : NULL;
    options.progress_context = &bar;
    EarlyHashes early = {0};
    if (options.threads != 1 && options.archive_count)
        early_hashes_start(&early, arguments);
    bool ok = command->run(arguments, &options, report, error) &&
              describe_provenance(command->usage, arguments, &early, report, error);
    early_hashes_free(&early);
    progress_clear(&bar);
    return ok && (!arguments->values[OPTION_BUNDLE] ||
                  bundle_write(command->usage, arguments, report, error));
}

static bool choose_format(const Command *command, const Arguments *arguments, const Format **format,
                          Error *error) {
    return format_find(arguments->values[OPTION_FORMAT], format, error) &&
           (!command->has_no_checks || !(*format)->needs_checks ||
            FAIL(error, "%s reports only as text or json", command->usage->name));
}

static ExitCode run(const Command *command, const Arguments *arguments) {
    Report report = {0};
    const Format *format = NULL;
    Error error;
    ExitCode code = EXIT_BAD_INPUT;
    if (choose_format(command, arguments, &format, &error) &&
        check_destination(arguments, &error) && make_report(command, arguments, &report, &error) &&
        deliver_report(&report, format, arguments, &error))
        code = report_failed_verification(&report) ? EXIT_UNVERIFIED
               : report_needs_attention(&report)   ? EXIT_ATTENTION
                                                   : EXIT_CLEAN;
    else
        complain(program, error.message);
    report_free(&report);
    return code;
}

static ExitCode start(const Command *command, char *const *words) {
    Arguments arguments;
    Error error;
    ExitCode code = EXIT_CLEAN;
    if (!arguments_parse(command->usage, words, &arguments, &error)) {
        complain(program, error.message);
        fprintf(stderr, "Usage: %s\nSee: %s %s --help\n", command->usage->synopsis, program,
                command->usage->name);
        code = EXIT_BAD_INPUT;
    } else if (arguments.wants_help) {
        usage_print(command->usage, stdout);
    } else {
        code = run(command, &arguments);
    }
    arguments_free(&arguments);
    return code;
}

static ExitCode dispatch(char *const *words) {
    Bytes first = bytes_of_text(words[0]);
    bool wants_help =
        bytes_are(first, "help") || bytes_are(first, "--help") || bytes_are(first, "-h");
    const char *name = wants_help && words[1] ? words[1] : words[0];
    for (const Command *command = commands; command->usage; command++)
        if (strcmp(name, command->usage->name) == 0)
            return start(command, wants_help ? (char *[]){"--help", NULL} : words + 1);
    if (wants_help) {
        print_overview(stdout);
    } else if (bytes_are(first, "--version")) {
        printf("%s %s\n", program, ICRC3_AUDIT_VERSION);
    } else {
        Error error;
        error_set(&error, ERROR_INPUT, "unknown command \"%s\"; see icrc3-audit --help", name);
        complain(program, error.message);
        return EXIT_BAD_INPUT;
    }
    return EXIT_CLEAN;
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* so that a write past a size limit fails, and is undone */
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    return (int)finish_output(program, dispatch(argv + 1));
}
