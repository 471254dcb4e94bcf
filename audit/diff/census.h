/* Which types of block, and which fields of which kinds, the old and the new blocks have. */
#pragma once

#include "audit/diff/comparison.h"

typedef enum {
    SIDE_OLD,
    SIDE_NEW,
    SIDE_COUNT
} Side;

/* A type of block, or one field of one. */
typedef struct {
    const char *type;
    const char *path; /* NULL for the type itself */
    size_t type_entry;
    uint64_t blocks[SIDE_COUNT];
    unsigned kinds[SIDE_COUNT]; /* a bit for each NodeKind */
    uint64_t first_new;
    uint64_t first_of_new_kind;
    uint64_t counted_at; /* so that a repeated key counts once */
} CensusEntry;

/* Zeroed, it is empty. All old blocks are counted before any new one. */
typedef struct {
    LIST(CensusEntry) entries;
    Dict by_name;
    Buffer name;
    Arena scratch;
    uint64_t counted;
    NatField fee; /* of the latest transfer or approval */
    size_t fee_changes;
} Census;

/* Changes of the fee go into the comparison. */
MUST_USE bool census_count(Census *census, Side side, const Block *block,
                           ExportComparison *comparison, Error *error);
void census_report(const Census *census, ExportComparison *comparison);
