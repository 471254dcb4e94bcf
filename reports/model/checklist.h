/* A result as a list of checks that pass or fail. Some check fails exactly when the exit code is
 * not 0. */
#pragma once

#include "audit/request/result.h"
#include "reports/model/table.h"

typedef enum {
    CHECK_PASSED,
    CHECK_FAILED,
    CHECK_SKIPPED
} CheckState;

typedef struct {
    const char *group;
    const char *name;
    CheckState state;
    const char *kind; /* a status, or the kind of a problem or finding */
    const char *detail;
    bool is_row; /* the result's own sheet shows it */
} Check;

typedef LIST(Check) Checklist;

/* The result is valid until the next is added. */
Check *check_add(Checklist *list, const char *group, const char *name, bool passed,
                 const char *kind, const char *detail);
/* For one that could not be made. */
void check_skip(Checklist *list, const char *group, const char *name, const char *reason);
/* What their proofs do not cover, as a sentence after a space; or "". */
const char *ledgers_left_out(const Ledger *ledgers, size_t count);
void check_proof(Checklist *list, const char *name, const char *conclusion,
                 const Problems *problems, const Problems *warnings);
/* Those of its ledgers and its settlement log. */
void check_proofs(Checklist *list, const Result *result);
void check_findings(Checklist *list, const Findings *findings);

Table checklist_table(const Checklist *list);

/* What a report rests on, as lines that any format can show. */
typedef struct {
    const char *name;
    const char *value;
} BasisLine;

typedef LIST(BasisLine) Basis;

Basis basis_of(const Result *result);
