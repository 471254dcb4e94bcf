/* The representation-independent hash of an ICRC-3 Value. */
#pragma once

#include "audit/hash/sha256_many.h"
#include "decoders/value/node.h"

/* `value` must have passed value_check. */
Hash value_hash(const Node *value, Arena *scratch);

/* value_hash for many Values at once, and several times as fast.
 *
 * Each node becomes a padded message whose digest is due in its parent's message. The deepest are
 * hashed first, side by side with all others of their length. */
typedef struct HashBatch HashBatch;

HashBatch *hash_batch_new(Sha256Engine engine);
/* `value` must have passed value_check. `*out` is written by hash_batch_finish at the latest. */
void hash_batch_add(HashBatch *batch, const Node *value, Hash *out);
/* The same, and `*part_out` gets the hash of `part`, an entry of the map `value`, at no cost. */
void hash_batch_add_with_part(HashBatch *batch, const Node *value, Hash *out, const Node *part,
                              Hash *part_out);
/* An empty buffer in which to write a Blob that is then added. */
Buffer *hash_batch_scratch(HashBatch *batch);
/* Leaves the batch empty. */
void hash_batch_finish(HashBatch *batch);
