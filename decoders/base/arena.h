/* Memory that is released all at once. A zeroed Arena is empty. */
#pragma once

#include "decoders/base/buffer.h"

typedef struct ArenaChunk ArenaChunk;

typedef struct {
    ArenaChunk *chunk;
    uint8_t *next;
    size_t room;
} ArenaMark;

typedef struct {
    ArenaMark top;
    ArenaChunk *spare; /* rewound chunks, kept for reuse */
} Arena;

void arena_grow(Arena *arena, size_t size);

/* Uninitialised memory, aligned for 64-bit fields. */
RETURNS_NONNULL static inline void *arena_alloc(Arena *arena, size_t size) {
    if (size >= arena->top.room)
        arena_grow(arena, size);
    size_t rounded = (size + 7) & ~(size_t)7;
    void *memory = arena->top.next;
    arena->top.next += rounded;
    arena->top.room -= rounded;
    return memory;
}

/* Zeroed memory for `count` items. */
RETURNS_NONNULL void *arena_array(Arena *arena, size_t count, size_t item_size);
Bytes arena_copy(Arena *arena, Bytes bytes);
const char *arena_text(Arena *arena, Bytes text);
PRINTF_LIKE(2) const char *arena_printf(Arena *arena, const char *format, ...);
VPRINTF_LIKE(2) const char *arena_vprintf(Arena *arena, const char *format, va_list arguments);
/* Moves a buffer's text into the arena, and frees the buffer. */
const char *arena_adopt(Arena *arena, Buffer *buffer);

/* Releases what was allocated since `arena->top` was `mark`. */
void arena_rewind(Arena *arena, ArenaMark mark);
void arena_clear(Arena *arena);
void arena_free(Arena *arena);
