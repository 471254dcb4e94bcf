/* Where a reply of icrc3_get_blocks or get_blocks says that further blocks are. */
#pragma once

#include "decoders/value/account.h"
#include "decoders/value/node.h"

typedef struct {
    uint64_t start;
    uint64_t end; /* not included */
    bool has_canister;
    Principal canister;
    char method[64]; /* empty if the reply does not show it */
} ArchivedRange;

typedef LIST(ArchivedRange) ArchivedRanges;

/* Appends the ranges under the reply's `archived_blocks`. */
MUST_USE bool reply_read_archived(const Node *reply, ArchivedRanges *ranges, Error *error);
