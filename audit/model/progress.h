#pragma once

#include "decoders/base/base.h"

/* As in the public header's options. Zeroed, it reports nothing. */
typedef struct {
    void (*report)(void *context, uint64_t blocks_done, uint64_t blocks_total);
    void *context;
} Progress;

static inline void progress_report(Progress progress, uint64_t done, uint64_t total) {
    if (progress.report)
        progress.report(progress.context, done, total);
}
