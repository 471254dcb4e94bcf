/* What the lines of a log that are no rows may say of a row all the same. */
#pragma once

#include "audit/journal/journal.h"
#include "decoders/csv/mapping.h"

/* Sets the caveats of each intent whose id is a word of a line that calls off, or tells of failure.
 */
void heed_unmatched_lines(const CsvCells *lines, const Mapping *mapping, Journal *journal);
