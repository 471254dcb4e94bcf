/* How much of a token the company held in the course of the period. */
#pragma once

#include "audit/books/company.h"

typedef struct {
    SignedNat lowest; /* at the start, or after any block */
    uint64_t lowest_at;
    SignedNat average; /* weighted by time, and rounded towards 0 */
} Levels;

/* Of a finished company. */
Levels levels_of(const Company *company);
