/* Saves a test's inputs as a corpus case. The forged and field cases in corpora/ were made so:
 *
 *     ICRC3_KEEP_CASES=$PWD/corpora ./dev test
 *
 * What a case expects is what its test states, never what the program gave. */
#pragma once

#include "decoders/base/base.h"

/* Does nothing unless that variable is set, and the case expects a problem or the test has
 * field_case in its name. `arguments` are icrc3-audit's; `expected` is JSON in single quotes. */
void keep_case(const char *arguments, const char *expected);
