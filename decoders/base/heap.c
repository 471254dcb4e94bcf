#include "decoders/base/heap.h"

#include <locale.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

struct HeapBlock {
    HeapBlock *older;
    HeapBlock **link; /* what points to this one */
    void (*close)(void *holder);
    max_align_t memory[];
};

typedef struct {
    Heap *heap;
    jmp_buf *way_out;
    Error *error;
} Frame;

/* Outside heap_run, as in a test, memory belongs to the process, and there is no way out. */
static Heap process_heap;
static _Thread_local Frame frame = {.heap = &process_heap};
/* Arenas and buffers allocate rarely, so one lock serves every heap. */
static pthread_mutex_t links = PTHREAD_MUTEX_INITIALIZER;

static const Error no_memory = {ERROR_SYSTEM, .message = "out of memory"};

static bool run_in_frame(Heap *heap, HeapWork *work, void *context, Error *error) {
    const Frame outer = frame;
    jmp_buf way_out;
    if (setjmp(way_out)) {
        frame = outer;
        return false;
    }
    frame = (Frame){heap, &way_out, error};
    bool ok = work(context, error);
    frame = outer;
    return ok;
}

/* All work comes through here, on every thread, so none of it sees the host's locale. */
bool heap_run(Heap *heap, HeapWork *work, void *context, Error *error) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        *error = no_memory;
        return false;
    }
    locale_t hosts = uselocale(plain);
    bool ok = run_in_frame(heap, work, context, error);
    uselocale(hosts);
    freelocale(plain);
    return ok;
}

void heap_abandon(const Error *cause) {
    if (!frame.way_out)
        __builtin_trap();
    *frame.error = *cause;
    longjmp(*frame.way_out, 1);
}

void out_of_memory(void) {
    heap_abandon(&no_memory);
}

static HeapBlock *block_of(const void *memory) {
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): release unlinks a block, so none is met twice */
    return (HeapBlock *)((const char *)memory - offsetof(HeapBlock, memory));
}

static size_t block_size(size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size)
        out_of_memory();
    return sizeof(HeapBlock) + count * item_size;
}

static void point_neighbours_to(HeapBlock *block) {
    *block->link = block;
    if (block->older)
        block->older->link = &block->older;
}

static void *adopt(HeapBlock *block, void (*close)(void *)) {
    if (!block)
        out_of_memory();
    pthread_mutex_lock(&links);
    block->older = frame.heap->newest;
    block->link = &frame.heap->newest;
    block->close = close;
    point_neighbours_to(block);
    pthread_mutex_unlock(&links);
    return block->memory;
}

void *allocate(size_t count, size_t item_size) {
    return adopt(calloc(1, block_size(count, item_size)), NULL);
}

void *allocate_holder(size_t size, void (*close)(void *holder)) {
    return adopt(calloc(1, block_size(1, size)), close);
}

void *reallocate(void *memory, size_t count, size_t item_size) {
    size_t size = block_size(count, item_size);
    if (!memory)
        return adopt(malloc(size), NULL);
    pthread_mutex_lock(&links);
    HeapBlock *moved = realloc(block_of(memory), size);
    if (moved)
        point_neighbours_to(moved);
    pthread_mutex_unlock(&links);
    if (!moved)
        out_of_memory();
    return moved->memory;
}

void release(const void *memory) {
    if (!memory)
        return;
    HeapBlock *block = block_of(memory);
    if (block->close)
        block->close(block->memory);
    pthread_mutex_lock(&links);
    *block->link = block->older;
    if (block->older)
        block->older->link = block->link;
    pthread_mutex_unlock(&links);
    free(block);
}

void heap_free(Heap *heap) {
    while (heap->newest)
        release(heap->newest->memory);
    heap->lasting = (Arena){0};
}

static void close_heap(void *heap) {
    heap_free(heap);
}

Heap *heap_nested(void) {
    return allocate_holder(sizeof(Heap), close_heap);
}

Heap *heap_current(void) {
    return frame.heap;
}

Arena *lasting(void) {
    return &frame.heap->lasting;
}
