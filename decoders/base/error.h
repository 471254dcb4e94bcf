/* Errors are data: a function that can fail returns false and fills the caller's Error. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#define MUST_USE __attribute__((warn_unused_result))
#define RETURNS_NONNULL __attribute__((returns_nonnull))
#define VPRINTF_LIKE(format_index) __attribute__((format(printf, format_index, 0)))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum {
    ERROR_NONE,
    ERROR_INPUT,  /* the input, or the path to it, is at fault */
    ERROR_SYSTEM, /* memory or I/O failed, which says nothing about the input */
} ErrorKind;

typedef struct {
    ErrorKind kind;
    const char *field; /* of a record, if FAIL_IN named one; static */
    char message[4096];
} Error;

PRINTF_LIKE(3) void error_set(Error *error, ErrorKind kind, const char *format, ...);
PRINTF_LIKE(2) void error_prefix(Error *error, const char *format, ...);
PRINTF_LIKE(2) void error_from_errno(Error *error, const char *format, ...);

static inline bool failure(void) {
    return false;
}

/* Each evaluates to false, so that `return FAIL(...)` ends a function. They are macros because
 * static analysis does not look into variadic functions. */
#define FAIL(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), failure())
#define FAIL_ERRNO(error, ...) (error_from_errno(error, __VA_ARGS__), failure())
/* Puts a place, such as a file or a field, in front of the error already there. */
#define FAIL_AT(error, ...) (error_prefix(error, __VA_ARGS__), failure())

/* The same, for a caller that wants to point to the field's place in a table. */
#define FAIL_IN(error, name) (error_prefix(error, "%s", name), (error)->field = (name), failure())
