#include "cli/network/status.h"

#include "decoders/value/text.h"

#include <pthread.h>
#include <time.h>

enum {
    LONGEST_SILENCE_SECONDS = 20,
    BETWEEN_LINES_SECONDS = 5
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_ended;
    bool is_over;
    time_t last_line;
    time_t last_wait;
    char doing[200];
} status = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .doing = "Asking for the tip"};

static void *keep_talking(void *nothing) {
    pthread_mutex_lock(&status.lock);
    while (!status.is_over) {
        if (time(NULL) >= status.last_line + LONGEST_SILENCE_SECONDS) {
            fprintf(stderr, "%s...\n", status.doing);
            status.last_line = time(NULL);
        }
        pthread_cond_timedwait(
            &status.has_ended, &status.lock,
            &(struct timespec){.tv_sec = status.last_line + LONGEST_SILENCE_SECONDS + 1});
    }
    pthread_mutex_unlock(&status.lock);
    return nothing;
}

typedef struct {
    pthread_t thread;
    bool is_running;
} Talker;

static void stop_talking(void *holder) {
    const Talker *talker = holder;
    pthread_mutex_lock(&status.lock);
    status.is_over = true;
    pthread_cond_signal(&status.has_ended);
    pthread_mutex_unlock(&status.lock);
    if (talker->is_running)
        pthread_join(talker->thread, NULL);
}

void status_start(void) {
    Talker *talker = allocate_holder(sizeof *talker, stop_talking);
    status.last_line = time(NULL);
    talker->is_running = pthread_create(&talker->thread, NULL, keep_talking, NULL) == 0;
}

void status_set(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&status.lock);
    vsnprintf(status.doing, sizeof status.doing, format, arguments);
    if (time(NULL) >= status.last_line + BETWEEN_LINES_SECONDS) {
        fprintf(stderr, "%s\n", status.doing);
        status.last_line = time(NULL);
    }
    pthread_mutex_unlock(&status.lock);
    va_end(arguments);
}

void status_report_wait(const char *why) {
    Buffer escaped = {0};
    text_append_escaped(&escaped, bytes_of_text(why));
    const char *text = buffer_text(&escaped);
    pthread_mutex_lock(&status.lock);
    if (time(NULL) >= status.last_wait + BETWEEN_LINES_SECONDS) {
        fprintf(stderr, "Waiting to try again: %s\n", text);
        status.last_line = status.last_wait = time(NULL);
    }
    pthread_mutex_unlock(&status.lock);
    buffer_free(&escaped);
}
