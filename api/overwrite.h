/* What a report may not replace, although the run does not name it. */
#pragma once

#include "audit/settlement/log.h"

/* Fails if the file is a settlement log, looks like a journal, or has decisions that are not in
 * `log`. A file that does not exist passes, and so does one of the inputs: the commit refuses that.
 */
MUST_USE bool overwrite_check(const Files *files, const char *path, const SettlementLog *log,
                              Error *error);
