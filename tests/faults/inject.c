#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for RTLD_NEXT */
#undef _FORTIFY_SOURCE
#include "tests/faults/inject.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool is_counting;
static bool is_killing;
static size_t calls;
static size_t failing;
static const char *failed_function;
static void *live[1 << 16];
static size_t live_count;

void faults_start(size_t failing_call, bool kills) {
    is_killing = kills;
    calls = live_count = 0;
    failing = failing_call;
    is_counting = true;
}

size_t faults_stop(void) {
    is_counting = false;
    return calls;
}

const char *faults_failed_function(void) {
    return failed_function;
}

size_t faults_leaked_blocks(void) {
    return live_count;
}

static bool fails(const char *function, int cause) {
    if (!is_counting || (is_killing && cause == ENOMEM) || ++calls != failing)
        return false;
    if (is_killing)
        raise(SIGKILL);
    failed_function = function;
    errno = cause;
    return true;
}

static void *remember(void *block) {
    if (is_counting && block && live_count == sizeof live / sizeof *live)
        abort();
    if (is_counting && block)
        live[live_count++] = block;
    return block;
}

static void forget(const void *block) {
    for (size_t i = block ? live_count : 0; i-- > 0;) {
        if (live[i] == block) {
            live[i] = live[--live_count];
            return;
        }
    }
}

/* Declares `real`, the function that this one hides. */
#define FIND_REAL(function)                                                                        \
    static __typeof__(function) *real;                                                             \
    if (!real)                                                                                     \
    *(void **)&real = dlsym(RTLD_NEXT, #function)

#define EXPORTED __attribute__((visibility("default")))

#define FAILS_WITH(cause, failure, function, parameters, ...)                                      \
    EXPORTED __typeof__(failure) function parameters {                                             \
        FIND_REAL(function);                                                                       \
        return fails(#function, cause) ? (failure) : real(__VA_ARGS__);                            \
    }

/* A stream must notice its own failure, so for one call its file gives way to one that fails. */
#define STREAM_FAILS(device, Result, function, parameters, ...)                                    \
    EXPORTED Result function parameters {                                                          \
        FIND_REAL(function);                                                                       \
        int file = fails(#function, 0) ? swap_file(stream, device) : -1;                           \
        Result result = real(__VA_ARGS__);                                                         \
        restore_file(stream, file);                                                                \
        return result;                                                                             \
    }

static void replace_file(FILE *stream, int file) {
    if (dup2(file, fileno(stream)) < 0 || close(file) != 0)
        abort();
}

static int swap_file(FILE *stream, const char *device) {
    int original = dup(fileno(stream));
    replace_file(stream, open(device, O_WRONLY | O_CLOEXEC));
    return original;
}

static void restore_file(FILE *stream, int original) {
    if (original >= 0)
        replace_file(stream, original);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the headers' are reserved */

EXPORTED void *malloc(size_t size) {
    FIND_REAL(malloc);
    return fails("malloc", ENOMEM) ? NULL : remember(real(size));
}

EXPORTED void *calloc(size_t count, size_t size) {
    FIND_REAL(calloc);
    return fails("calloc", ENOMEM) ? NULL : remember(real(count, size));
}

EXPORTED void *realloc(void *block, size_t size) {
    FIND_REAL(realloc);
    if (fails("realloc", ENOMEM))
        return NULL;
    forget(block);
    return remember(real(block, size));
}

EXPORTED void free(void *block) {
    static volatile bool is_finding; /* dlsym itself frees */
    if (is_finding)
        return;
    is_finding = true;
    FIND_REAL(free);
    is_finding = false;
    forget(block);
    real(block);
}

EXPORTED int open(const char *path, int flags, ...) {
    FIND_REAL(open);
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return fails("open", EIO) ? -1 : real(path, flags, mode);
}

/* A full disk takes what fits, and a kill leaves what was written by then. */
EXPORTED ssize_t pwrite(int file, const void *from, size_t size, off_t at) {
    FIND_REAL(pwrite);
    if (is_counting && calls + 1 == failing && real(file, from, size / 3 * 2, at) < 0)
        abort();
    return fails("pwrite", ENOSPC) ? -1 : real(file, from, size, at);
}

/* clang-format off */
FAILS_WITH(EIO, (FILE *)NULL, fopen, (const char *path, const char *mode), path, mode)
FAILS_WITH(EIO, (DIR *)NULL, opendir, (const char *path), path)
FAILS_WITH(EIO, (struct dirent *)NULL, readdir, (DIR *folder), folder)
FAILS_WITH(EIO, (ssize_t)-1, pread, (int file, void *into, size_t size, off_t at), file, into, size, at)
FAILS_WITH(EIO, -1, flock, (int file, int operation), file, operation)
FAILS_WITH(EIO, -1, ftruncate, (int file, off_t size), file, size)
FAILS_WITH(ENOSPC, -1, mkdir, (const char *path, mode_t mode), path, mode)
FAILS_WITH(ENOSPC, -1, rename, (const char *from, const char *to), from, to)
STREAM_FAILS("/dev/null", size_t, fread, (void *into, size_t size, size_t count, FILE *stream), into, size, count, stream)
STREAM_FAILS("/dev/full", size_t, fwrite, (const void *from, size_t size, size_t count, FILE *stream), from, size, count, stream)
STREAM_FAILS("/dev/full", int, fflush, (FILE *stream), stream)
/* clang-format on */

/* The program does without a thread that cannot start, and this keeps the calls in one order. */
/* NOLINTNEXTLINE(readability-non-const-parameter) */
EXPORTED int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                            void *(*start)(void *), void *argument) {
    (void)thread, (void)attributes, (void)start, (void)argument;
    return EAGAIN;
}

/* Thousands of real ones would take minutes. */
EXPORTED int fsync(int file) {
    (void)file;
    return fails("fsync", EIO) ? -1 : 0;
}

/* Time stands still, so that every run writes the same settlement record. */
EXPORTED int clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    *now = (struct timespec){.tv_sec = 1800000000};
    return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
