/* A signed running total of any size. It needs memory of its own only beyond 127 bits. */
#pragma once

#include "decoders/value/nat.h"

/* Zeroed, it is 0. */
typedef struct {
    uint64_t low;
    int64_t high;
    void *big; /* once set, it holds the value */
} Amount;

typedef struct {
    Nat magnitude;
    bool is_negative;
} SignedNat;

/* `sign` is 1 or -1. */
void amount_add(Amount *amount, Nat value, int sign);
bool amount_is_zero(const Amount *amount);
bool amount_is_negative(const Amount *amount);
/* For charts only. */
double amount_approximate(const Amount *amount);

SignedNat amount_value(const Amount *amount, Arena *arena);
/* Makes it 0 again, and frees its memory. */
void amount_clear(Amount *amount);

/* In base units, with a minus if it is negative. */
const char *signed_text(SignedNat value, Arena *arena);
