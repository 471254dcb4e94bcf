/* A settings file: for each ledger, what the command line would say of one. */
#pragma once

#include "audit/settings.h"

/* Overrides `rules` with what the file says of this ledger. The whole file is checked. */
MUST_USE bool settings_file_apply(const char *path, const Principal *ledger, LedgerSettings *rules,
                                  Error *error);
