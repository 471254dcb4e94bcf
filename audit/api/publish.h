/* From the library's own types to those of the public header. */
#pragma once

#include "audit/include/icrc3_audit.h"
#include "audit/match/verdict.h"

void publish_verdict(const Verdict *verdict, icrc3_verdict *out);
/* Returns `ok`, and unless that is true, copies the message to `out` if there is one. */
bool publish_outcome(bool ok, const Error *error, icrc3_error *out);
