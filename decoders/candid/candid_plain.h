/* A short cut past the tree for binary Candid: a usual block goes straight to CBOR. */
#pragma once

#include "decoders/candid/candid_types.h"

typedef struct {
    uint64_t id;
    size_t size;
    uint8_t cbor[4096];
} PlainRecord;

/* Reads `record { id; block }` from the start of `bytes`, and returns its length. 0 is no verdict
 * on the input: it only sends the caller to the general reader. */
size_t candid_plain_record(const CandidHeader *header, int32_t type, Bytes bytes, PlainRecord *out);
