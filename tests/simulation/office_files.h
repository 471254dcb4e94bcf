/* What an office hands to the program: an export, its table, and the options to read them by. */
#pragma once

#include "tests/simulation/office.h"

/* Writes the archive a/ and table.csv. */
void office_write_files(const Office *office);
/* All that follows `reconcile a`. With `is_mended` they read the slipped column as it was meant. */
const char *office_options(const Office *office, bool is_mended);
/* Whether an option can do that. */
bool office_can_mend(const Office *office);
