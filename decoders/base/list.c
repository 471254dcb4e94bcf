#include "decoders/base/list.h"

#include "decoders/base/heap.h"

void *list_grown(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    size_t larger = count + count / 2 + 1;
    bool is_borrowed = items && !*capacity;
    void *grown = reallocate(is_borrowed ? NULL : items, larger, item_size);
    *capacity = larger;
    return is_borrowed ? memcpy(grown, items, count * item_size) : grown;
}
