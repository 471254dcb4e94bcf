/* What a network program says on standard error while it works on one ledger. */
#pragma once

#include "decoders/base/base.h"

typedef struct Commentary Commentary;

/* From now until the heap is freed, this thread is never silent for long. Each of its lines starts
 * with the label. */
void status_start(const char *label);
/* A thread that helps another speaks for it. */
Commentary *status_current(void);
void status_join(Commentary *status);

/* What it is doing, which is repeated if nothing else has been said for a while. */
PRINTF_LIKE(1) void status_set(const char *format, ...);
/* Many threads wait for one reason, so at most one such line is printed in some seconds. */
void status_report_wait(const char *why);
