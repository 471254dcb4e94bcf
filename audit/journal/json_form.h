/* A journal in JSON is either entries, with their `arg` and `sends`, or a table of any records. */
#pragma once

#include "decoders/csv/mapping.h"
#include "decoders/io/input.h"

/* Looks at the start of the input, and consumes nothing. */
MUST_USE bool json_has_entries(Input *input, const Mapping *mapping, bool *out, Error *error);
