/* A typed array that grows. A zeroed list is empty; release it with free(list.items). */
#pragma once

#include "decoders/base/error.h"

#include <stddef.h>
#include <stdlib.h>

#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Appends one item. False if memory ran out, and the list is then unchanged. */
#define LIST_PUSH(list, item)                                                                      \
    ((list).items = list_grown((list).items, (list).count, &(list).capacity,                       \
                               sizeof(__typeof__(*(list).items))),                                 \
     (list).count < (list).capacity && ((list).items[(list).count++] = (item), true))

#define FOR_EACH(item, list)                                                                       \
    for (__typeof__ (&*(list).items)(item) = (list).items;                                         \
         (item) && (item) < (list).items + (list).count; (item)++)

#define LIST_SORT(list, compare)                                                                   \
    ((list).count ? qsort((list).items, (list).count, sizeof(__typeof__(*(list).items)), compare)  \
                  : (void)0)

/* `items`, moved to make room for one more if it is full and memory allows. */
MUST_USE void *list_grown(void *items, size_t count, size_t *capacity, size_t item_size);
