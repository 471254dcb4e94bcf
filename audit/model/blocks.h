/* Blocks, by their ids. */
#pragma once

#include "decoders/base/base.h"

#define NO_BLOCK UINT64_MAX

typedef LIST(uint64_t) BlockIds;

static inline int compare_ids(const void *a, const void *b) {
    return compare_u64(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* `ids` are ascending. */
static inline bool ids_contain(const BlockIds *ids, uint64_t id) {
    return ids->count && bsearch(&id, ids->items, ids->count, sizeof id, compare_ids);
}

/* The block that executed longest after its stamp. */
typedef struct {
    uint64_t block;
    uint64_t delay;
} Latecomer;
