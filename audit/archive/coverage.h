/* Which ids an archive has, by its sorted pages alone. */
#pragma once

#include "audit/archive/archive.h"

typedef struct {
    uint64_t start;
    uint64_t end; /* not included */
} IdRange;

/* Walks the pages once, so the ranges asked about must not go back. Zeroed but for `archive`. */
typedef struct {
    const Archive *archive;
    size_t next_page;
    uint64_t covered_to;
} CoverageWalk;

/* Takes the first run of missing ids off `wanted`. False if it lacks none. */
bool coverage_next_gap(CoverageWalk *walk, IdRange *wanted, IdRange *gap);
/* Says which archived blocks that replies point to are missing, and where to get them. */
void coverage_report_archived(Archive *archive, Problems *warnings);
