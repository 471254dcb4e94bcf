#include "decoders/base/list.h"

#include <stdint.h>

void *list_grown(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity || count > SIZE_MAX / 4 / item_size)
        return items;
    size_t larger = count + count / 2 + 4;
    void *moved = realloc(items, larger * item_size);
    if (!moved)
        return items;
    *capacity = larger;
    return moved;
}
