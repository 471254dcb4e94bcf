/* yajl never checks an allocation. This allocator jumps to `exhausted` instead of returning NULL,
 * and remembers what yajl holds, so that nothing leaks when it does. */
#pragma once

#include <setjmp.h>
#include <yajl/yajl_common.h>

/* Zeroed, it holds nothing. */
typedef struct {
    void *held[16]; /* a parser takes eight */
    jmp_buf exhausted;
} YajlMemory;

yajl_alloc_funcs yajl_memory_functions(YajlMemory *memory);
/* Takes the place of yajl_free and yajl_gen_free. */
void yajl_memory_free(YajlMemory *memory);
