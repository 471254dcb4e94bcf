/* The few blocks that settlements name, kept as they go by. */
#pragma once

#include "audit/archive/block.h"
#include "decoders/base/dict.h"
#include "decoders/base/list.h"

typedef struct {
    uint64_t id;
    Block *block;            /* NULL until it has come by */
    const void *original_of; /* the owner of a search whose original it is, or NULL */
    bool is_settled;         /* a record says that it is some intent's */
} WatchedBlock;

/* Zeroed, it is empty. */
typedef struct {
    LIST(WatchedBlock *) blocks;
    Dict by_id;
    Arena arena;
} Watch;

MUST_USE bool watch_add(Watch *watch, uint64_t id, bool is_settled, Error *error);
/* NULL if that block is not watched. */
WatchedBlock *watch_find(const Watch *watch, uint64_t id);
void watch_free(Watch *watch);
