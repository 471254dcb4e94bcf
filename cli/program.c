#include "cli/program.h"

#include "api/job.h"
#include "decoders/io/descriptor.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* Otherwise the first file that is opened would become standard output. They are opened for
 * reading, so that a write still fails. */
static void occupy_closed_descriptors(void) {
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != descriptor)
            _exit(EXIT_BAD_INPUT);
}

static void *await_interrupt(void *signals) {
    int number = SIGTERM;
    sigwait(signals, &number);
    staging_abandon();
    pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    raise(number);
    return NULL;
}

/* An interrupt removes what is half written, and then takes its course. */
static void watch_for_interrupts(void) {
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    static sigset_t signals;
    pthread_t thread;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaddset(&signals, interrupts[i]);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    if (pthread_create(&thread, NULL, await_interrupt, &signals) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void complain(const char *name, const char *message) {
    Buffer escaped = {0};
    text_append_escaped(&escaped, bytes_of_text(message));
    fprintf(stderr, "%s: %s\n", name, buffer_text(&escaped));
}

typedef struct {
    const Program *program;
    const Error *cause;
} Failure;

/* The arguments may be too faulty to be read as a request. */
static bool asks_for_json(char *const *words) {
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, "--format=json") == 0 ||
            (strcmp(*words, "--format") == 0 && words[1] && strcmp(words[1], "json") == 0))
            return true;
    return false;
}

/* What it has may be an input, as with >>journal.jsonl. */
static bool output_is_a_filled_file(void) {
    struct stat status;
    return fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode) && status.st_size;
}

static const char *kind_of_failure(const Failure *failure) {
    if (failure->program->misused || failure->program->lacks_command)
        return "usage";
    return failure->cause->kind == ERROR_SYSTEM ? "system" : "input";
}

static bool explain(void *context, Error *error) {
    (void)error;
    const Failure *failure = context;
    const Program *program = failure->program;
    const Usage *usage = program->misused;
    complain(program->name, failure->cause->message);
    if (usage)
        fprintf(stderr, "Usage: %s\nSee: %s%s%s --help\n", usage->synopsis, program->name,
                strcmp(usage->name, program->name) ? " " : "",
                strcmp(usage->name, program->name) ? usage->name : "");
    if (program->expects_json && !output_is_a_filled_file())
        json_write_error(stdout, kind_of_failure(failure), failure->cause->message);
    return true;
}

int program_run(Program *program, HeapWork *work) {
    Heap heap = {0};
    Error error;
    occupy_closed_descriptors();
    signal(SIGXFSZ, SIG_IGN); /* so that a write past a size limit fails, and is undone */
    watch_for_interrupts();
    program->expects_json = asks_for_json(program->argv + 1);
    bool ok = heap_run(&heap, work, program, &error) &&
              (stream_flush(stdout) || FAIL_ERRNO(&error, "cannot write to standard output"));
    heap_free(&heap);
    if (!ok && !heap_run(&heap, explain, &(Failure){program, &error}, &error))
        fprintf(stderr, "%s: %s\n", program->name, error.message);
    heap_free(&heap);
    return ok ? (int)program->outcome : EXIT_BAD_INPUT;
}

bool program_report(Program *program, const Usage *usage, int skipped, Error *error) {
    Request request = {.usage = usage};
    bool is_done = false;
    if (!arguments_read(program->argc - skipped, program->argv + skipped, &request, &is_done,
                        error)) {
        program->misused = usage;
        return false;
    }
    if (is_done)
        return true;
    Result *result = NULL;
    Console console = {
        {stdout, terminal_width(STDOUT_FILENO), .has_colour = terminal_wants_colour(STDOUT_FILENO)},
        program->expects_json};
    request.progress = progress_bar();
    bool ok = job_run(&request, &console, &result, error);
    program->expects_json = console.expects_json;
    if (!ok)
        return false;
    const char *caveat = format_caveat(result->request->values[OPTION_FORMAT], result);
    if (caveat)
        complain(program->name, caveat);
    program->outcome = result_outcome(result);
    return true;
}

bool program_shows_version(const Program *program) {
    bool is_asked = program->argc > 1 && strcmp(program->argv[1], "--version") == 0;
    if (is_asked)
        printf("%s %s\n", program->name, ICRC3_AUDIT_VERSION);
    return is_asked;
}
