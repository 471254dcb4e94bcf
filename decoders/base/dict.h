/* Hash tables. */
#pragma once

#include "decoders/base/bytes.h"
#include "decoders/base/error.h"

/* Rows of one size that start with their key. Finding each costs only 8 to 16 bytes, so it suits
 * millions. Zeroed but for the two sizes, it is empty. */
typedef struct {
    size_t key_size; /* 0 if the key is Bytes, and borrows what they point to */
    size_t row_size;
    void *rows; /* in the order in which they were added */
    size_t count;
    size_t capacity;
    uint64_t *slots; /* the top of the key's hash, then the row's number from 1 */
    size_t slot_count;
} RowSet;

/* NULL if there is none. A row stays where it is until the next is added. */
void *row_set_find(const RowSet *set, const void *key);
/* The row with this key; a new one is zeroed after the key. */
RETURNS_NONNULL void *row_set_obtain(RowSet *set, const void *key);
/* Brings the rows of these keys into the cache, all at once, where lookups would wait for each in
 * turn. */
void row_set_prefetch(const RowSet *set, const void *const *keys, size_t count);
/* Leaves it empty, and fit for use. */
void row_set_clear(RowSet *set);

/* From borrowed bytes to an index. Zeroed, it is empty. */
typedef RowSet Dict;
#define DICT_MISSING SIZE_MAX

size_t dict_get(const Dict *dict, Bytes key);
void dict_put(Dict *dict, Bytes key, size_t value);

/* Not cryptographic. It is keyed anew in each process, so that input cannot be made to collide;
 * no result may depend on its values. */
uint64_t quick_hash(Bytes bytes);
/* `state` is 0 or an earlier hash: two plain numbers would cancel each other. */
uint64_t quick_mix(uint64_t state, uint64_t word);
