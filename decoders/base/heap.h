/* Who owns memory, and the one way in which running out of it is handled.
 *
 * Work runs in a Heap, which owns all that the work allocates or holds open. An allocation never
 * returns failure: it leaves the work, and heap_run gives the error. Freeing the heap then releases
 * whatever was under way. So code releases early only what would otherwise pile up. */
#pragma once

#include "decoders/base/arena.h"

typedef struct HeapBlock HeapBlock;

/* Zeroed, it is empty. It must stay where it is while it owns anything. */
typedef struct {
    HeapBlock *newest;
    Arena lasting;
} Heap;

typedef bool HeapWork(void *context, Error *error);

/* Several threads may run in one heap. A function that starts threads does its own share through
 * this too, so that it is never left while they run. */
MUST_USE bool heap_run(Heap *heap, HeapWork *work, void *context, Error *error);
/* Releases the newest first. */
void heap_free(Heap *heap);
Heap *heap_current(void);
/* A heap for a part of the work. Releasing it frees all that it owns. */
Heap *heap_nested(void);

/* Zeroed memory. */
RETURNS_NONNULL void *allocate(size_t count, size_t item_size);
/* Zeroed memory for a handle, such as an open file. `close` is called on it when it is released,
 * and must not allocate. */
RETURNS_NONNULL void *allocate_holder(size_t size, void (*close)(void *holder));
/* `memory` may be NULL, and stays with the heap that owns it. What is added is not zeroed. */
RETURNS_NONNULL void *reallocate(void *memory, size_t count, size_t item_size);
void release(const void *memory);
/* For a library that says that an allocation of its own failed. */
void out_of_memory(void);
/* The same way out, for a temporary file of our own that fails where no error can be returned. */
_Noreturn void heap_abandon(const Error *cause);

/* For what should last as long as the current heap. One thread may use it at a time. */
Arena *lasting(void);
#define lasting_printf(...) arena_printf(lasting(), __VA_ARGS__)
#define LASTING_COPY(variable)                                                                     \
    ((__typeof__(variable) *)memcpy(arena_alloc(lasting(), sizeof(variable)), &(variable),         \
                                    sizeof(variable)))
