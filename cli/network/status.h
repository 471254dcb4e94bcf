/* What a network program says on standard error while it works. Any thread may call these. */
#pragma once

#include "decoders/base/base.h"

/* From now until the heap is freed, it is never silent for long. */
void status_start(void);
/* What it is doing, which is repeated if nothing else has been said for a while. */
PRINTF_LIKE(1) void status_set(const char *format, ...);
/* Many threads wait for one reason, so at most one such line is printed in some seconds. */
void status_report_wait(const char *why);
