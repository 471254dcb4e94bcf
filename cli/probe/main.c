#include "cli/probe/probe.h"
#include "cli/program.h"

/* A message about a bad argument would repeat it. */
static bool check_no_key(const Program *program, Error *error) {
    for (int i = 1; i < program->argc; i++)
        if (strstr(program->argv[i], "-----BEGIN"))
            return FAIL(error, "an argument holds a key; give --identity the path of a PEM file");
    return true;
}

static bool run(void *context, Error *error) {
    Program *program = context;
    if (program_shows_version(program))
        return true;
    return check_no_key(program, error) && program_report(program, &probe_command.usage, 0, error);
}

int main(int argc, char **argv) {
    return program_run(&(Program){PROBE, argc, .argv = argv}, run);
}
