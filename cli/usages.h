/* What each command of icrc3-audit takes, and its help. */
#pragma once

#include "cli/options.h"

extern const Usage reconcile_usage;
extern const Usage verify_usage;
extern const Usage certificate_usage;
extern const Usage show_usage;
extern const Usage pack_usage;
extern const Usage settle_usage;
extern const Usage balances_usage;
extern const Usage diff_usage;
extern const Usage corpus_usage;
