/* A short cut past cbor.h for plain Values, as ledgers write nearly all blocks: small, with
 * definite lengths, ASCII text, and no tags or negative numbers.
 *
 * Each function returns the length of what it read from the start of `bytes`. 0 is no verdict on
 * the input: it only sends the caller to the general reader. */
#pragma once

#include "decoders/value/node.h"

/* {"id": n, "block": , up to the Value. */
size_t plain_record_head(Bytes bytes, uint64_t *id);
/* {"id": n, "encoded": , up to the bytes; and the same record, whole. */
size_t plain_encoded_head(Bytes bytes, uint64_t *id);
size_t plain_encoded_record(Bytes bytes, uint64_t *id, Bytes *encoded);
size_t plain_value_size(Bytes bytes);
/* The tree borrows from `bytes`, and would pass value_check. */
size_t plain_value_decode(Bytes bytes, Arena *arena, const Node **out);
