/* Rows of one size that start with their key, found by hashing. Unlike a Dict it owns its keys,
 * and spends only 8 to 16 bytes on finding each: it is for millions of rows. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Zeroed but for the two sizes, it is empty. */
typedef struct {
    size_t key_size;
    size_t row_size;
    void *rows; /* in the order in which they were added */
    size_t count;
    size_t capacity;
    uint64_t *slots; /* the top of the key's hash, then the row's number from 1 */
    size_t slot_count;
} RowSet;

/* NULL if there is none. A row stays where it is until the next is added. */
void *row_set_find(const RowSet *set, const void *key);
/* The row with this key; a new one is zeroed after the key. NULL if memory ran out. */
void *row_set_obtain(RowSet *set, const void *key);
/* Leaves it empty, and fit for use. */
void row_set_clear(RowSet *set);
