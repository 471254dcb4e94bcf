/* Fetching many blocks into files, with several requests in flight. */
#pragma once

#include "cli/export/slice.h"

typedef LIST(IdRange) IdRanges;

/* Fetches the ranges from the ledger and replica of `like`, showing progress on standard error.
 * What it has written stays in `folder` on failure, so that another run can go on from there. */
MUST_USE bool download(const BlockSource *like, const IdRanges *ranges, const char *folder,
                       Error *error);
