/* yajl never checks an allocation, so it takes its memory from the heap, where none fails. */
#pragma once

#include "decoders/base/base.h"

#include <yajl/yajl_common.h>

static inline void *yajl_reallocate(void *context, void *memory, size_t size) {
    (void)context;
    return reallocate(memory, size, 1);
}

static inline void *yajl_allocate(void *context, size_t size) {
    return yajl_reallocate(context, NULL, size);
}

static inline void yajl_release(void *context, void *memory) {
    (void)context;
    release(memory);
}

#define YAJL_MEMORY (&(yajl_alloc_funcs){yajl_allocate, yajl_reallocate, yajl_release, NULL})
