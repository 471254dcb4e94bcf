/* A typed array that grows. A zeroed list is empty. One that has items but no capacity borrows
 * them, and copies them when it grows. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

#define LIST_PUSH(list, ...)                                                                       \
    ((list).items = list_grown((list).items, (list).count, &(list).capacity,                       \
                               sizeof(__typeof__(*(list).items))),                                 \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define LIST_APPEND(list, other)                                                                   \
    FOR_EACH (appended, other)                                                                     \
    LIST_PUSH(list, *appended)

#define FOR_EACH(item, list)                                                                       \
    for (__typeof__ (&*(list).items)(item) = (list).items;                                         \
         (item) && (item) < (list).items + (list).count; (item)++)

#define LIST_SORT(list, compare)                                                                   \
    ((list).count ? qsort((list).items, (list).count, sizeof(__typeof__(*(list).items)), compare)  \
                  : (void)0)

/* `items`, moved to make room for one more if it is full. */
void *list_grown(void *items, size_t count, size_t *capacity, size_t item_size);
