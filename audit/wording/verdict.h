/* A verdict in words. */
#pragma once

#include "audit/rules/facts.h"

/* They last as long as the heap. */
VerdictWords verdict_words(const Case *c, const Verdict *verdict);
const char *status_name(Status status);
/* NULL unless it is absent. */
const char *closed_by(const Verdict *verdict);
