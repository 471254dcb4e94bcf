/* A progress bar on standard error, for work that takes long enough to need one. */
#include "cli/program.h"

#include <time.h>
#include <unistd.h>

enum {
    BAR_CELLS = 20
};
static const double quiet_seconds = 0.3;
static const double redraw_seconds = 0.1;

typedef struct {
    double started; /* the current phase, in seconds */
    double first_call;
    double last_drawn;
    uint64_t last_done;
    bool is_shown;
} ProgressBar;

static void wipe(void *context) {
    ProgressBar *bar = context;
    if (bar->is_shown)
        fputs("\r\x1b[K", stderr);
    bar->is_shown = false;
}

static double seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void draw(double seconds, uint64_t done, uint64_t total) {
    char line[160];
    double rate = (double)done / seconds;
    double share = total ? (double)done / (double)total : 0;
    int filled = (int)(share * BAR_CELLS);
    if (total)
        snprintf(line, sizeof line, "Verifying [%.*s%*s] %3.0f%%  %.0f blocks/s  %.0f s left",
                 filled, "####################", BAR_CELLS - filled, "", 100 * share, rate,
                 (double)(total - done) / rate);
    else
        snprintf(line, sizeof line, "Reading  %" PRIu64 " blocks  %.0f blocks/s", done, rate);
    unsigned width = terminal_width(STDERR_FILENO);
    fprintf(stderr, "\r%.*s\x1b[K", width ? (int)width - 1 : (int)sizeof line, line);
}

static void update(void *context, uint64_t done, uint64_t total) {
    ProgressBar *bar = context;
    double now = seconds_now();
    if (bar->first_call == 0)
        bar->first_call = bar->started = now;
    if (done < bar->last_done)
        bar->started = now;
    bar->last_done = done;
    if (done == total)
        wipe(bar);
    if (!done || done == total || now - bar->first_call < quiet_seconds ||
        now - bar->last_drawn < redraw_seconds || now - bar->started < redraw_seconds)
        return;
    bar->last_drawn = now;
    bar->is_shown = true;
    draw(now - bar->started, done, total);
}

Progress progress_bar(void) {
    return terminal_is_capable(STDERR_FILENO)
               ? (Progress){update, allocate_holder(sizeof(ProgressBar), wipe)}
               : (Progress){0};
}
