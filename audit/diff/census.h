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
    bool is_derived; /* no block has it under this name: a fee in either place, say */
    bool is_standard;
    uint8_t *recent;     /* under --strict: a bit for each of the last old blocks of its type */
    uint64_t recent_end; /* how many of that type there were when it was last seen */
    uint64_t counted_at; /* so that a repeated key counts once */
} CensusEntry;

/* Zeroed, it is empty. All old blocks are counted before any new one. */
typedef struct {
    LIST(CensusEntry) entries;
    Dict by_name;
    bool is_strict;
    bool has_canaries; /* on both sides */
    Buffer name;
    Arena scratch;
    uint64_t counted;
    NatField fee; /* of the latest transfer or approval */
    size_t fee_changes;
} Census;

enum {
    RECENT_OLD_BLOCKS = 10000
};

/* Changes of the fee among new blocks go into the comparison, unless that is strict. */
MUST_USE bool census_count(Census *census, Side side, const Block *block,
                           ExportComparison *comparison, Error *error);
/* Each type, and then its fields by name. */
const CensusEntry **census_sorted(const Census *census);
/* "a Nat or Text". */
const char *census_kinds_text(unsigned kinds);
void census_report(const Census *census, ExportComparison *comparison);
