/* Which blocks an export needs. */
#pragma once

#include "cli/export/download.h"

/* One past the tip's id. `*is_big_endian` says that its index reads as LEB128 too, but is not. */
MUST_USE bool plan_end(BlockSource *source, const Tip *tip, uint64_t *end, bool *is_big_endian,
                       Error *error);
/* The last block before `time`, or 0. The times are not certified here, but no verdict trusts
 * this choice: rule 4 looks at the proven blocks. */
MUST_USE bool plan_start_before(BlockSource *source, uint64_t time, uint64_t end, uint64_t *start,
                                Error *error);
/* The parts of `wanted` that `held` lacks. */
MUST_USE bool plan_missing(Archive *held, IdRange wanted, IdRanges *missing, Error *error);
