/* A corpus case: inputs, options and what should come of them. docs/corpus.md gives the format. */
#pragma once

#include "audit/request/result.h"

enum {
    CASE_FORMAT = 2
};

/* Paths are already joined to its folder. */
typedef struct {
    const char *path;
    Node *document;
    const Node *expected; /* NULL until it has been written */
    const Command *command;
    Request request;
} CorpusCase;

/* Every case.json and *.case.json under `folder`, in a fixed order. */
bool case_find_all(const char *folder, Paths *paths, Error *error);

bool case_read(Files *files, const char *path, CorpusCase *out, Error *error);

/* The file's text, with nothing changed but what it expects. */
bool case_rewrite(const CorpusCase *corpus_case, const Node *expected, Bytes *out, Error *error);
