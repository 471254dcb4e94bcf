/* The blocks in Rosetta's SQLite database: an ICRC ledger's rebuilt as Values, and the ICP
 * ledger's as the Blobs that they are. */
#pragma once

#include "decoders/value/node.h"

typedef struct {
    uint64_t id;
    const Node *value;
    /* Rosetta's own hash of the block, given only where the rebuilding is a best guess. */
    const Bytes *hash_to_confirm;
    bool is_encoded;
} RosettaRow;

typedef bool RosettaSink(void *context, RosettaRow row, Error *error);

/* Hands over each row, by ascending id. `*is_rosetta` is false for any other database. SQLite
 * writes beside a file even to read it, so `path` must be a private copy. */
MUST_USE bool rosetta_read(const char *path, RosettaSink *sink, void *context, bool *is_rosetta,
                           Error *error);
/* Rebuilds one `serialized_block`. The Value borrows from it and from `arena`. */
MUST_USE bool rosetta_rebuild(Bytes serialized, Arena *arena, Node **value, bool *is_guess,
                              Error *error);
