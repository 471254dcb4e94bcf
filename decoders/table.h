/* A hash table from bytes to an index. Keys are borrowed. A zeroed Table is empty. */
#pragma once

#include "decoders/bytes.h"
#include "decoders/error.h"

#define TABLE_MISSING SIZE_MAX

typedef struct TableSlot TableSlot;

typedef struct {
    TableSlot *slots;
    size_t capacity;
    size_t count;
} Table;

/* The value under `key`, or TABLE_MISSING. */
size_t table_get(const Table *table, Bytes key);
MUST_USE bool table_put(Table *table, Bytes key, size_t value);
void table_free(Table *table);

/* Not cryptographic. It is keyed anew in each process, so that input cannot be made to collide;
 * no result may depend on its values. */
uint64_t quick_hash(Bytes bytes);
uint64_t quick_mix(uint64_t state, uint64_t word);
