#include "cli/network/status.h"

#include "decoders/value/text.h"

#include <pthread.h>
#include <time.h>

enum {
    LONGEST_SILENCE_SECONDS = 20,
    BETWEEN_LINES_SECONDS = 5,
    TEXT_BYTES = 200,
};

/* It has its own copy of the label, since it speaks while the heap is freed. */
struct Commentary {
    pthread_mutex_t lock;
    pthread_cond_t has_ended;
    pthread_t talker;
    bool has_talker;
    bool is_over;
    time_t last_line;
    time_t last_wait;
    char label[TEXT_BYTES];
    char doing[TEXT_BYTES];
};

static _Thread_local Commentary *current;

static void *keep_talking(void *context) {
    Commentary *status = context;
    pthread_mutex_lock(&status->lock);
    while (!status->is_over) {
        if (time(NULL) >= status->last_line + LONGEST_SILENCE_SECONDS) {
            fprintf(stderr, "%s%s...\n", status->label, status->doing);
            status->last_line = time(NULL);
        }
        pthread_cond_timedwait(
            &status->has_ended, &status->lock,
            &(struct timespec){.tv_sec = status->last_line + LONGEST_SILENCE_SECONDS + 1});
    }
    pthread_mutex_unlock(&status->lock);
    return NULL;
}

static void stop_talking(void *holder) {
    Commentary *status = holder;
    pthread_mutex_lock(&status->lock);
    status->is_over = true;
    pthread_cond_signal(&status->has_ended);
    pthread_mutex_unlock(&status->lock);
    if (status->has_talker)
        pthread_join(status->talker, NULL);
    current = NULL;
}

void status_start(const char *label) {
    current = allocate_holder(sizeof *current, stop_talking);
    *current = (Commentary){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                            .last_line = time(NULL), .doing = "Asking for the tip"};
    snprintf(current->label, sizeof current->label, "%s", label);
    current->has_talker = pthread_create(&current->talker, NULL, keep_talking, current) == 0;
}

Commentary *status_current(void) {
    return current;
}

void status_join(Commentary *status) {
    current = status;
}

void status_set(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&current->lock);
    vsnprintf(current->doing, sizeof current->doing, format, arguments);
    if (time(NULL) >= current->last_line + BETWEEN_LINES_SECONDS) {
        fprintf(stderr, "%s%s\n", current->label, current->doing);
        current->last_line = time(NULL);
    }
    pthread_mutex_unlock(&current->lock);
    va_end(arguments);
}

void status_report_wait(const char *why) {
    Buffer escaped = {0};
    text_append_escaped(&escaped, bytes_of_text(why));
    const char *text = buffer_text(&escaped);
    pthread_mutex_lock(&current->lock);
    if (time(NULL) >= current->last_wait + BETWEEN_LINES_SECONDS) {
        fprintf(stderr, "%sWaiting to try again: %s\n", current->label, text);
        current->last_line = current->last_wait = time(NULL);
    }
    pthread_mutex_unlock(&current->lock);
    buffer_free(&escaped);
}
