/* icrc3-faults COMMAND...: runs that command of icrc3-audit once for each allocation, read and
 * write that it makes, with that one failing. Whatever the command writes must be in out/, which
 * starts as a copy of before/.
 *
 * A run may be unharmed. Otherwise it must exit 2 and name the cause, and leave out/ as it was or
 * as it should be. It may never crash or leak. ICRC3_STRIDE=N fails only every Nth call.
 *
 * With ICRC3_KILL set, it is killed at each call on a file instead. That too must leave out/ as it
 * was or as it should be, but for what is named as staged. */
#include "audit/hash/sha256_many.h"
#include "decoders/io/files.h"
#include "tests/faults/inject.h"

#include <fcntl.h>
#include <openssl/err.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The linker's --wrap=main gives the two their names. */
int program_main(int argc, char **argv) __asm__("__real_main");
int faults_main(int argc, char **argv) __asm__("__wrap_main");

#define MUST(call) ((call) ? (void)0 : (perror(#call), exit(2)))

typedef struct {
    int code; /* -1 for a crash */
    size_t calls;
    const char *failed_function;
    bool leaked;
    Hash output;
    Hash files;
    const char *complaint;
} Outcome;

static Error error;
static bool kills;

static Bytes content_of(const char *path) {
    Bytes content;
    MUST(files_read_small(&(Files){0}, path, &content, &error));
    return content;
}

static void hash_folder(const char *path, Sha256 *state) {
    Paths entries = {0};
    MUST(folder_list(path, &entries, &error));
    FOR_EACH (entry, entries) {
        struct stat status;
        if (kills && strstr(*entry, STAGING_PREFIX))
            continue;
        MUST(stat(*entry, &status) == 0);
        sha256_add(state, bytes_of_text(*entry));
        if (S_ISDIR(status.st_mode))
            hash_folder(*entry, state);
        else
            sha256_add(state, content_of(*entry));
    }
}

static Hash hash_files(void) {
    Sha256 state = sha256_start();
    hash_folder("out", &state);
    return sha256_finish(&state);
}

static void reset_files(void) {
    char *words[] = {"sh", "-c", "rm -rf out && exec cp -r before out", NULL};
    pid_t child = 0;
    int status = 0;
    MUST(posix_spawnp(&child, "sh", NULL, NULL, words, NULL) == 0 &&
         waitpid(child, &status, 0) == child && status == 0);
}

static int count_open_files(void) {
    int count = 0;
    for (int file = 0; file < 64; file++)
        count += fcntl(file, F_GETFD) >= 0;
    return count;
}

static void run_child(int argc, char **argv, size_t failing_call, Outcome *outcome) {
    static char buffer[BUFSIZ];
    MUST(freopen("stdout", "w", stdout) && freopen("stderr", "w", stderr) &&
         setvbuf(stdout, buffer, _IOFBF, sizeof buffer) == 0 &&
         setvbuf(stderr, NULL, _IONBF, 0) == 0);
    int open_files = count_open_files();
    faults_start(failing_call, kills);
    int code = program_main(argc, argv);
    size_t calls = faults_stop();
    *outcome = (Outcome){code, calls, faults_failed_function(),
                         .leaked = faults_leaked_blocks() || count_open_files() != open_files};
    exit(0);
}

static Outcome run(int argc, char **argv, size_t failing_call) {
    Outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    MUST(shared != MAP_FAILED && fflush(stdout) == 0); /* NOLINT(performance-no-int-to-ptr) */
    *shared = (Outcome){.code = -1, .failed_function = "?"};
    unlink("stdout"); /* ext4 would flush a file that is truncated and written again */
    unlink("stderr");
    pid_t child = fork();
    if (!child)
        run_child(argc, argv, failing_call, shared);
    MUST(child > 0 && waitpid(child, NULL, 0) == child);
    Outcome outcome = *shared;
    munmap(shared, sizeof *shared);
    outcome.output = sha256(content_of("stdout"));
    outcome.complaint = (const char *)content_of("stderr").data;
    outcome.files = hash_files();
    return outcome;
}

/* Reading from /dev/null, opened for writing, is a bad descriptor. SQLite has words of its own. */
static bool names_cause(const char *complaint) {
    static const char *const causes[] = {"memory", "Input/output error", "SQLite", "No space",
                                         "Bad file descriptor"};
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (strstr(complaint, causes[i]))
            return true;
    return false;
}

static const char *objection_to(const Outcome *outcome, const Outcome *clean, const Hash *before) {
    bool files_are_done = hash_equal(&outcome->files, &clean->files);
    const char *of_files =
        files_are_done || hash_equal(&outcome->files, before) ? NULL : "it left files half done";
    if (outcome->code < 0)
        return kills ? of_files : "it crashed";
    if (outcome->leaked)
        return "it leaked";
    if (outcome->code == clean->code && hash_equal(&outcome->output, &clean->output) &&
        files_are_done)
        return NULL;
    if (outcome->code != 2)
        return "it gave another result, and no error";
    if (!names_cause(outcome->complaint))
        return "its error hides the cause";
    return of_files;
}

int faults_main(int argc, char **argv) {
    /* The libraries keep what these allocate. */
    tzset();
    ERR_clear_error();
    sha256(BYTES(""));
    sha224(BYTES(""));
    sha256_best_engine();     /* once, and not in each of thousands of runs */
    mkdir("before", S_IRWXU); /* unless it is there */
    kills = getenv("ICRC3_KILL") != NULL;
    reset_files();
    Hash before = hash_files();
    Outcome clean = run(argc, argv, 0);
    if (clean.code < 0 || clean.code == 2 || clean.leaked) {
        printf("without any fault it fails or leaks: %s\n", clean.complaint);
        return 1;
    }
    const char *given = getenv("ICRC3_STRIDE");
    size_t stride = given ? strtoul(given, NULL, 10) : 1;
    size_t errors = 0;
    MUST(stride > 0);
    size_t objections = 0;
    Outcome outcome = clean;
    for (size_t call = 1; call <= clean.calls; call += stride) {
        heap_free(heap_current());
        if (!hash_equal(&outcome.files, &before))
            reset_files();
        outcome = run(argc, argv, call);
        const char *objection = objection_to(&outcome, &clean, &before);
        errors += outcome.code == (kills ? -1 : 2);
        objections += objection != NULL;
        if (objection)
            printf("call %zu, %s: %s: %.*s\n", call, outcome.failed_function, objection,
                   (int)strcspn(outcome.complaint, "\n"), outcome.complaint);
    }
    printf("%zu calls, %zu errors, %zu objections\n", clean.calls, errors, objections);
    return objections || !errors;
}
