/* How one export of a ledger relates to an earlier one. */
#pragma once

#include "audit/model/finding.h"
#include "audit/proof/ledgers.h"

typedef enum {
    RELATION_UNKNOWN, /* one of them fails verification, or has no numbers */
    RELATION_IDENTICAL,
    RELATION_EXTENDS,
    RELATION_TRUNCATED,
    RELATION_DIVERGES,
    RELATION_DISJOINT,
    RELATION_UNRELATED,
} Relation;

/* A field of the first block that differs. A side that lacks it is NULL. */
typedef struct {
    const char *path;
    const char *old_value;
    const char *new_value;
} FieldDifference;

/* Something in which the new blocks are unlike the old. */
typedef struct {
    const char *kind;
    const char *block_type; /* or NULL */
    const char *field;      /* or NULL */
    uint64_t block;         /* the first new block that shows it, or NO_BLOCK */
    bool is_breaking;
    const char *message;
    /* Under --strict, for one that is breaking. */
    const char *before;
    const char *now;
    const char *value; /* that --allow KIND=VALUE takes; NULL if its kind and field say all */
    bool is_allowed;
} Change;

/* A check of --strict that could not be made. */
typedef struct {
    const char *kind;
    const char *reason;
} Unchecked;

/* Zeroed before use. */
typedef struct {
    Relation relation;
    uint64_t first_difference;
    uint64_t new_blocks;
    LIST(FieldDifference) fields;
    LIST(Change) changes;
    bool is_strict; /* these two are set by the caller */
    bool expects_upgrade;
    bool has_state;       /* either archive has a state.json */
    bool compared_states; /* each has one of its own */
    bool has_lost_blocks; /* NEW was certified later, and is shorter */
    LIST(Unchecked) unchecked;
    Findings findings; /* in the new blocks; each is among the changes too */
} ExportComparison;

/* What --strict checks, and what it adds for a state.json or a canister.cbor. Each ends with NULL.
 * These are the kinds that --allow takes. */
extern const char *const gate_checks[];
extern const char *const state_checks[];

PRINTF_LIKE(3)
void comparison_fail(ExportComparison *comparison, Change change, const char *format, ...);
/* Adds the failure "`subject` was `before`, and is now `now`". */
void comparison_add_failure(ExportComparison *comparison, const char *subject, Change change);
void comparison_leave_unchecked(ExportComparison *comparison, const char *kind, const char *reason);

size_t comparison_failures(const ExportComparison *comparison);
size_t comparison_allowed(const ExportComparison *comparison);

static inline bool change_fails(const Change *change) {
    return change->is_breaking && !change->is_allowed;
}

/* Whether NEW is identical to OLD, or extends it. */
bool comparison_keeps_history(const ExportComparison *comparison);
bool comparison_needs_attention(const ExportComparison *comparison);
const char *relation_name(Relation relation);
const char *relation_sentence(const ExportComparison *comparison);

/* Proves both ledgers, OLD and then NEW, and compares them. */
MUST_USE bool ledgers_compare(const Ledgers *pair, const Settings *settings,
                              ExportComparison *comparison, Error *error);

/* Lists the fields in which two Values differ, down through their maps. */
void list_differing_fields(const Node *old_value, const Node *new_value,
                           ExportComparison *comparison);
