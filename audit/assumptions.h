/* What a report rests on without proof. */
#pragma once

#include "audit/report.h"

/* Call it last: it looks at what the verdicts relied on. */
MUST_USE bool assumptions_list(Report *report, Error *error);
