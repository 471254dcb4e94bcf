/* corpus: every case under a folder, run and compared with what it expects. */
#pragma once

#include "audit/diff/comparison.h"
#include "audit/request/result.h"

/* How a run departs from what its case expects. Each change is one sentence. */
typedef LIST(const char *) Notes;

/* Both are in the shape of a case's expectations. A diff's `failures` are left to those below. */
void note_changes(const Node *expected, const Node *actual, Notes *notes);

/* Against a new export, an open call may close; a found or absent one must stay so. */
void note_changed_verdicts(const Node *intents, const Reconciliation *calls, Notes *notes);

/* And no payment may have been made again since. `expected` is all that the case expects. */
void note_new_double_payments(const Node *expected, const Result *result, Notes *notes);
/* Each failure of a diff that none of the case's `failures` accepts. */
void note_gate_failures(const Node *failures, const ExportComparison *comparison, Notes *notes);
/* Each of its `failures` that did not occur. */
void note_missing_failures(const Node *failures, const ExportComparison *comparison, Notes *notes);
/* What a case that passed does not show. These are no changes. */
void note_reservations(const Result *result, Notes *notes);
/* The same, if `intents` has nothing that a new export could change. */
void note_no_verdicts(const Node *intents, Notes *notes);
/* "executed_twice a 3 4": its kind, intents and blocks. */
const char *finding_in_brief(const Result *result, const Finding *finding);
/* `result` is NULL if the input could not be read. */
bool observe(const Result *result, Node **out, Error *error);

typedef enum {
    CASE_PASSED,
    CASE_FAILED,
    CASE_SKIPPED,
    CASE_UPDATED,
    CASE_STATUS_COUNT
} CaseStatus;

typedef struct {
    const char *name; /* its path under the corpus */
    CaseStatus status;
    Notes notes; /* what changed, why it was skipped, or what its pass does not show */
} CaseResult;

typedef struct {
    Result base;
    LIST(CaseResult) cases;
    size_t with_status[CASE_STATUS_COUNT];
} CorpusResult;

extern const Command corpus_command;

const char *case_status_name(CaseStatus status);
