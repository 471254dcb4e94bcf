#include "decoders/json/yajl_memory.h"

#include "decoders/base/bytes.h"

#include <stdlib.h>

static void **slot_of(YajlMemory *memory, const void *block) {
    for (size_t i = 0; i < COUNT_OF(memory->held); i++)
        if (memory->held[i] == block)
            return &memory->held[i];
    longjmp(memory->exhausted, 1);
}

static void *resize(void *context, void *block, size_t size) {
    YajlMemory *memory = context;
    void **slot = slot_of(memory, block);
    void *resized = realloc(block, size);
    if (!resized)
        longjmp(memory->exhausted, 1);
    return *slot = resized;
}

static void *allocate(void *context, size_t size) {
    return resize(context, NULL, size);
}

static void release(void *context, void *block) {
    *slot_of(context, block) = NULL;
    free(block);
}

yajl_alloc_funcs yajl_memory_functions(YajlMemory *memory) {
    return (yajl_alloc_funcs){allocate, resize, release, memory};
}

void yajl_memory_free(YajlMemory *memory) {
    for (size_t i = 0; i < COUNT_OF(memory->held); i++)
        free(memory->held[i]);
    memset((void *)memory->held, 0, sizeof memory->held);
}
