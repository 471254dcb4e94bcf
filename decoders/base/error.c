#include "decoders/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

VPRINTF_LIKE(3)
static void compose(Error *error, const char *cause, const char *format, va_list arguments) {
    char *message = error->message;
    vsnprintf(message, sizeof error->message, format, arguments);
    size_t used = strlen(message);
    if (cause)
        snprintf(message + used, sizeof error->message - used, ": %s", cause);
}

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->kind = kind;
    error->field = NULL;
    compose(error, NULL, format, arguments);
    va_end(arguments);
}

void error_prefix(Error *error, const char *format, ...) {
    Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    compose(error, cause.message, format, arguments);
    va_end(arguments);
}

void error_from_errno(Error *error, const char *format, ...) {
    bool is_wrong_path = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == EACCES;
    char cause[128];
    if (strerror_r(errno, cause, sizeof cause) != 0)
        snprintf(cause, sizeof cause, "unknown error");
    va_list arguments;
    va_start(arguments, format);
    error->kind = is_wrong_path ? ERROR_INPUT : ERROR_SYSTEM;
    error->field = NULL;
    compose(error, cause, format, arguments);
    va_end(arguments);
}
