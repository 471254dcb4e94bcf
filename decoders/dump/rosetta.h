/* The blocks in ICRC Rosetta's SQLite database, rebuilt as ICRC-3 Values. */
#pragma once

#include "decoders/value/node.h"

typedef struct {
    uint64_t id;
    const Node *value;
    /* Rosetta's own hash of the block, given only where the rebuilding is a best guess. */
    const Bytes *hash_to_confirm;
} RosettaRow;

typedef bool RosettaSink(void *context, RosettaRow row, Error *error);

/* Hands over each row, by ascending id. `*is_rosetta` is false for any other database. SQLite
 * writes beside a file even to read it, so `path` must be a private copy. */
MUST_USE bool rosetta_read(const char *path, RosettaSink *sink, void *context, bool *is_rosetta,
                           Error *error);
/* Rebuilds one `serialized_block`. The Value borrows from it and from `arena`. */
MUST_USE bool rosetta_rebuild(Bytes serialized, Arena *arena, Node **value, bool *is_guess,
                              Error *error);
