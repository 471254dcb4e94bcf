/* The fields of a block, read from its Value. Of a repeated key, the first counts. */
#pragma once

#include "audit/archive/transaction.h"
#include "decoders/value/sha256.h"

/* The first field that has the wrong shape. All three texts are static. */
typedef struct {
    const char *field; /* NULL if there is none */
    const char *found;
    const char *expected;
} FieldFault;

/* Borrows from the Value. */
typedef struct {
    uint64_t id;
    Hash hash; /* set by whoever hashed the Value */
    const Node *value;
    uint8_t parent_state;
    Hash parent;
    TimeField time;
    BytesField btype;
    Bytes type_name; /* `btype`, else `tx.op`, as written; empty if neither is text */
    Transaction tx;
    TimeField second_stamp; /* a further `tx.ts`: the hash does not fix which comes first */
    FieldFault fault;
} Block;

/* Never fails: what cannot be read is marked as such. */
void block_read(const Node *value, uint64_t id, Block *out);
/* Reads [owner] or [owner, subaccount]. */
MUST_USE bool account_from_value(const Node *value, Account *out);
/* A copy, with its Value, that lasts as long as `arena`. */
MUST_USE bool block_keep(const Block *block, Arena *arena, Block **out, Error *error);
