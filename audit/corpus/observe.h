/* What a run came to, in the shape of a case's expectations: verdicts, and no wording. */
#pragma once

#include "audit/report.h"

/* `report` is NULL if the input could not be read. */
MUST_USE bool observe(const Report *report, Arena *arena, Node **out, Error *error);
