/* A progress bar on standard error, for work that takes long enough to need one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it has shown nothing. */
typedef struct {
    double started; /* the current phase, in seconds */
    double first_call;
    double last_drawn;
    uint64_t last_done;
    bool is_shown;
} ProgressBar;

/* Whether standard error is a terminal that can redraw a line. */
bool progress_is_wanted(void);
/* As the `progress` of the library's options. */
void progress_update(void *context, uint64_t done, uint64_t total);
void progress_clear(ProgressBar *bar);
