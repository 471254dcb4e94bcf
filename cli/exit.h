/* How both programs end. */
#pragma once

typedef enum {
    EXIT_CLEAN = 0,
    EXIT_ATTENTION = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_UNVERIFIED = 3,
} ExitCode;

/* Prints "program: message" to standard error, escaped, since a message may quote input. */
void complain(const char *program, const char *message);
/* `code`, unless standard output could not be written. */
ExitCode finish_output(const char *program, ExitCode code);
