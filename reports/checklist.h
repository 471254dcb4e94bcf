/* A report as a list of checks that pass or fail, for formats that have no richer shape. Some
 * check fails exactly when the exit code is not 0. */
#pragma once

#include "audit/report.h"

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
} Check;

/* Zeroed before use. */
typedef struct {
    Check *items;
    size_t count;
    size_t capacity;
    Arena arena;
} Checklist;

MUST_USE bool checklist_make(const Report *report, Checklist *list, Error *error);
void checklist_free(Checklist *list);
