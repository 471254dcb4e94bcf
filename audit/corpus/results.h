/* What a run of a corpus came to. */
#pragma once

#include "decoders/base/list.h"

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
    LIST(const char *) notes; /* what changed, or why it was skipped */
} CaseResult;

/* Zeroed, no corpus was run. */
typedef struct {
    CaseResult *items;
    size_t count;
    size_t capacity;
    size_t with_status[CASE_STATUS_COUNT];
    bool archive_failed; /* the one given as --archive */
} CorpusResults;

static inline const char *case_status_name(CaseStatus status) {
    static const char *const names[] = {"passed", "failed", "skipped", "updated"};
    return names[status];
}
