/* Where blocks wait that did not come as plain CBOR. The survey writes them here as CBOR, so each
 * form is parsed once, and the pass can read any page, in any order, from any thread. It stays in
 * memory while small, and then moves to a temporary file that has no name. */
#pragma once

#include "decoders/io/staging.h"

/* Zeroed, it is empty. */
typedef struct {
    Buffer pending; /* append here, then call spool_settle */
    Staged *file;
    uint64_t in_file;
} Spool;

static inline uint64_t spool_size(const Spool *spool) {
    return spool->in_file + spool->pending.size;
}

MUST_USE bool spool_settle(Spool *spool, Error *error);
MUST_USE bool spool_read(const Spool *spool, uint64_t offset, uint8_t *into, size_t size,
                         Error *error);
