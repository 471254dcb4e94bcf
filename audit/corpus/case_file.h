/* A corpus case: inputs, options and what should come of them. docs/corpus.md gives the format. */
#pragma once

#include "audit/include/icrc3_audit.h"
#include "decoders/base/list.h"
#include "decoders/value/node.h"

enum {
    CASE_FORMAT = 1
};

/* It borrows from the arena that it was read into. Paths are already joined to its folder. */
typedef struct {
    const char *path;
    Node *document;
    const Node *expected; /* NULL until it has been written */
    icrc3_options options;
    bool replays_balances;
} CorpusCase;

typedef LIST(const char *) CasePaths;

/* Every case.json and *.case.json under `folder`, in a fixed order. */
MUST_USE bool case_find_all(const char *folder, Arena *arena, CasePaths *paths, Error *error);
MUST_USE bool case_read(const char *path, Arena *arena, CorpusCase *out, Error *error);
/* Writes the file again, with nothing changed but what it expects. */
MUST_USE bool case_update(const CorpusCase *corpus_case, const Node *expected, Error *error);
