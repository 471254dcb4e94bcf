/* The few blocks that settlements name, kept as they go by. */
#pragma once

#include "audit/family/family.h"

typedef struct {
    uint64_t id;
    Block *block;            /* NULL until it has come by */
    const void *original_of; /* the owner of a search whose original it is, or NULL */
} WatchedBlock;

/* Zeroed, it is empty. */
typedef RowSet Watch;

static inline WatchedBlock *watch_add(Watch *watch, uint64_t id) {
    watch->key_size = sizeof id;
    watch->row_size = sizeof(WatchedBlock);
    return row_set_obtain(watch, &id);
}

/* NULL if that block is not watched. */
static inline WatchedBlock *watch_find(const Watch *watch, uint64_t id) {
    return row_set_find(watch, &id);
}
