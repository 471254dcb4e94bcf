/* A Bloom filter of hashes: it may hold one that was not added, but never lacks one that was. At
 * 16 to 32 bits for each, it stays in the cache, where the table behind it does not. */
#pragma once

#include "decoders/base/base.h"

typedef struct {
    uint64_t *words;
    uint64_t mask;
} Sieve;

static inline Sieve sieve_for(size_t count) {
    uint64_t mask = (UINT64_MAX >> __builtin_clzll(count | 1)) / 4;
    return (Sieve){allocate(mask + 1, sizeof(uint64_t)), mask};
}

static inline uint64_t sieve_bits(uint64_t key) {
    return (uint64_t)1 << (key >> 58) | (uint64_t)1 << (key >> 52 & 63);
}

static inline void sieve_add(Sieve *sieve, uint64_t key) {
    sieve->words[key & sieve->mask] |= sieve_bits(key);
}

static inline bool sieve_may_hold(const Sieve *sieve, uint64_t key) {
    return !(sieve_bits(key) & ~sieve->words[key & sieve->mask]);
}
