#pragma once

#include "audit/tables/parties.h"

/* Reads a table of `name`, `owner` or `account`, `ours` and `gl_code` into the mapping. */
MUST_USE bool register_read(Files *files, const char *path, Mapping *mapping, Error *error);
/* Adds those of the names that are the company's own. */
void parties_add_ours(Parties *parties, const Register *names);
