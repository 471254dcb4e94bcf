/* A short notation for blocks and journals. It encodes and hashes Values by itself, from the
 * standard, so that the product's hashes are checked against something else.
 *
 *     {key:value,...}  [value,...]  'text'  #00ff (a Blob)  5 (a Nat)  +5  -5 (Ints)
 *     A to F           the principal of an account holder
 *     s0 to s9         the subaccount that ends in that byte
 *
 * Blocks and journals may hold $T, the base time, moved as in $T+24h-1n (d, h, m, s, n). A journal
 * may hold $A to $F, $L (the ledger) and $s0 to $s9, and is written with single quotes. */
#pragma once

#include "decoders/value/account.h"
#include "decoders/value/sha256.h"

#define BASE_TIME UINT64_C(1790000000000000000)

typedef struct {
    Bytes cbor;
    Hash hash;
} Encoded;

Encoded encode_value(const char *notation);
const char *expand(const char *text);
uint64_t time_of(const char *text);
/* A to F are self-authenticating; L, M and N are canisters. */
Principal principal_named(char letter);
