/* KIND[:FIELD][=VALUE]: how --allow, and a corpus case, name a change that was meant. */
#pragma once

#include "audit/diff/comparison.h"

/* Refuses an unknown kind, and a value that no change of that kind could have. */
MUST_USE bool waiver_check(const char *waiver, Error *error);
bool waiver_accepts(const char *waiver, const Change *change);
/* Marks the changes that it accepts, and their findings. */
void waiver_apply(const char *waiver, ExportComparison *comparison);

/* KIND or KIND:FIELD, which accepts any value. */
const char *change_name(const Change *change);
/* With its value, so that it accepts no other. */
const char *change_waiver(const Change *change);
