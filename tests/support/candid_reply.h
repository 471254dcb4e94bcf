/* Binary Candid replies, as ledgers and archives write them. */
#pragma once

#include "tests/support/test_ledger.h"

typedef enum {
    REPLY_ICRC3,
    REPLY_LEGACY_LEDGER,
    REPLY_LEGACY_ARCHIVE,
    REPLY_ICP_LEDGER,
    REPLY_ICP_ARCHIVE,
} ReplyKind;

typedef struct {
    ReplyKind kind;
    uint64_t log_length;
    size_t from; /* the blocks in it */
    size_t to;
    size_t archived_from; /* and those that it says canister M has */
    size_t archived_to;
    Bytes certificate;    /* of the ICP ledger */
    const char *callback; /* the method of M that it names, if not the usual one */
} ReplySpec;

Bytes blocks_reply(const Log *log, ReplySpec spec);
Bytes tip_reply(TipSpec spec);
/* opt record { owner } */
Bytes account_reply(char owner);
