/* What every test needs. Each test is a process of its own, so nothing here is ever freed. */
#pragma once

#include "decoders/value/node.h"

#include <criterion/criterion.h>
#include <sys/types.h>

extern Arena test_arena;
extern Error test_error;

#define TEXT(...) arena_printf(&test_arena, __VA_ARGS__)
#define MUST(call) ((call) ? (void)0 : stop_test(#call, __FILE__, __LINE__))
#define EXPECT_TEXT(actual, expected) expect_text(actual, expected, __FILE__, __LINE__)
#define EXPECT_PART(actual, part) expect_part(actual, part, __FILE__, __LINE__)
/* The call fails, and `test_error` says `part`. */
#define EXPECT_FAILURE(call, part) EXPECT_PART((call) ? "(it succeeded)" : test_error.message, part)

_Noreturn void stop_test(const char *call, const char *file, int line);
void expect_text(const char *actual, const char *expected, const char *file, int line);
void expect_part(const char *actual, const char *part, const char *file, int line);

Bytes unhex(const char *digits);
const char *hex(Bytes bytes);
Bytes keep(Buffer *buffer);
const char *repeat(const char *text, size_t times);
/* Makes JSON of text that was written with single quotes. */
const char *quoted(const char *text);
/* A tree in one line: {"a":[1,+2,-3,h'00',"text"]}. */
const char *render(const Node *node);

/* Moves into a new, empty folder, unless the test is in one already. It goes when the test ends. */
void enter_scratch(void);
void write_file(const char *path, Bytes content);
Bytes read_file(const char *path);
Node *read_json(const char *path);
void write_json(const char *path, const Node *document);
/* Skips the test if the published data is not there. */
const char *public_file(const char *name);

/* Follows a path such as "intents.0.status". NULL if there is nothing. */
const Node *node_at(const Node *node, const char *path);
/* What is there, as text without quotes; "(none)" if there is nothing. */
const char *text_at(const Node *node, const char *path);

/* A command: `VALIDATE "SCHEMA"` checks standard input against a JSON schema. */
#define VALIDATE "/usr/bin/python3 -m jsonschema "

typedef struct {
    int code;
    const char *out;
    const char *err;
    const Node *json; /* standard output, if that is JSON */
} Run;

/* Runs a shell command in the scratch folder, with our programs on the path and $C as corpora/. */
PRINTF_LIKE(1) Run shell(const char *format, ...);
/* The same, for a test that has work to do meanwhile. */
pid_t shell_start(const char *command);
Run shell_wait(pid_t child);
#define EXPECT_EXIT(run, expected)                                                                 \
    cr_expect_eq((run).code, expected, "exit %d, not %d:\n%.2000s%s", (run).code, expected,        \
                 (run).out, (run).err)
