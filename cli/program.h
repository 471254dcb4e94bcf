/* How every program starts and ends. */
#pragma once

#include "audit/include/icrc3_audit.h"
#include "audit/request/request.h"

/* The other exit codes are those of icrc3_outcome. */
enum {
    EXIT_BAD_INPUT = 2
};

typedef struct {
    const char *name;
    int argc;
    char **argv;
    const Usage *misused; /* set on a failure that its usage should follow */
    bool lacks_command;
    icrc3_outcome outcome;
    bool expects_json; /* so an error goes to standard output too, as JSON */
} Program;

/* Runs `work` on the program, and gives the exit code. If it fails, its error is printed. */
int program_run(Program *program, HeapWork *work);

/* Reads the arguments after the first `skipped`, runs the command, and writes its report. */
MUST_USE bool program_report(Program *program, const Usage *usage, int skipped, Error *error);
/* Prints the version, if the first argument asks for that. */
bool program_shows_version(const Program *program);

/* Prints "name: message" to standard error, escaped, since a message may quote input. */
void complain(const char *name, const char *message);

/* `argv[0]` is the command's own name. `request->usage` is set. With --help, the help is printed
 * and `*is_done` is set. */
MUST_USE bool arguments_read(int argc, char **argv, Request *request, bool *is_done, Error *error);

void usage_print(const Usage *usage);

/* A terminal, and not one that says it is dumb. */
bool terminal_is_capable(int file);
bool terminal_wants_colour(int file);
/* 0 if it is no terminal. */
unsigned terminal_width(int file);

/* It shows nothing unless that is a terminal. It is wiped at the end of each pass over the blocks,
 * and when the heap is freed. */
Progress progress_bar(void);
