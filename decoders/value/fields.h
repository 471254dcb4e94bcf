/* Typed values out of a Node, in each spelling that Candid, JSON and CBOR give them.
 * Every reader takes NULL, and fails on it as on any other wrong type. */
#pragma once

#include "decoders/value/account.h"
#include "decoders/value/node.h"
#include "decoders/value/sha256.h"

/* What an optional value holds, or NULL. Besides null and a Candid opt it knows the [] and [x]
 * of JavaScript and dfx. */
Node *optional_value(Node *node);
/* The same for bytes, where [] is the empty string and [1] is one byte. */
Node *optional_bytes(Node *node);

/* Results borrow from the node or from `arena`. */
MUST_USE bool read_nat(const Node *node, Arena *arena, Nat *out, Error *error);
MUST_USE bool read_u64(const Node *node, uint64_t *out, Error *error);
MUST_USE bool read_block_id(const Node *node, uint64_t *out, Error *error);
MUST_USE bool read_time(const Node *node, uint64_t *out, Error *error);
MUST_USE bool read_bytes(const Node *node, Arena *arena, Bytes *out, Error *error);
/* Text or a number, as a C string in `arena`. */
MUST_USE bool read_name(const Node *node, Arena *arena, const char **out, Error *error);
MUST_USE bool read_hex_hash(const Node *node, Hash *out, Error *error);
MUST_USE bool read_principal(const Node *node, Principal *out, Error *error);
/* Leaves the account as it is when `node` is NULL or holds nothing. */
MUST_USE bool read_subaccount(Node *node, Arena *arena, Account *account, Error *error);
/* ICRC-1 text, or a record of `owner` and `subaccount`. */
MUST_USE bool read_account(const Node *node, Arena *arena, Account *out, Error *error);

/* Refuses a stored format newer than `known`. `what` names the file, as in "case". */
MUST_USE bool check_format(const Node *node, int known, const char *what, Error *error);
/* Refuses a named field that is not in `known`, which ends with NULL, and a repeated one. */
MUST_USE bool check_field_names(const Node *map, const char *const *known, Error *error);
bool is_one_of(Bytes name, const char *const *known);
