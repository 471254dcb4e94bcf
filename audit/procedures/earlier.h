/* Whether this period's archives still have the history that earlier exports proved. */
#pragma once

#include "audit/diff/comparison.h"

typedef struct {
    const char *path;
    const Ledger *old;
    const Ledger *current; /* NULL if no archive given is of that ledger */
    bool has_met_tip;
    Relation relation;
} EarlierExport;

/* Zeroed, there are none. */
typedef struct {
    Ledgers ledgers;
    LIST(EarlierExport) exports;
    size_t unconfirmed;
} Earlier;

/* Opens and proves each. One that fails verification is a result. */
MUST_USE bool earlier_open(Earlier *earlier, const Paths *paths, const Ledgers *current,
                           const Settings *settings, Error *error);
/* Every block of a current ledger, up to its tip. */
void earlier_take(Earlier *earlier, const Ledger *ledger, const Block *block);
/* The current ledgers are verified. */
void earlier_finish(Earlier *earlier);

static inline bool earlier_is_kept(const EarlierExport *export) {
    return export->relation == RELATION_IDENTICAL || export->relation == RELATION_EXTENDS;
}
