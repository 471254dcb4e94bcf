#include "decoders/base/arena.h"

#include "decoders/base/heap.h"

/* Fuzzing and fault injection set this to 0, so that each allocation is one of the heap. */
#ifndef ARENA_CHUNK_BYTES
#define ARENA_CHUNK_BYTES 65536
#endif

struct ArenaChunk {
    ArenaChunk *older;
    size_t size;
    uint8_t data[];
};

void arena_grow(Arena *arena, size_t size) {
    ArenaChunk *chunk = arena->spare;
    if (chunk && size <= chunk->size) {
        arena->spare = chunk->older;
    } else {
        if (size > SIZE_MAX / 2)
            out_of_memory();
        size_t room = size <= ARENA_CHUNK_BYTES ? ARENA_CHUNK_BYTES : (size + 7) & ~(size_t)7;
        chunk = reallocate(NULL, 1, sizeof *chunk + room);
        chunk->size = room;
    }
    chunk->older = arena->top.chunk;
    arena->top = (ArenaMark){chunk, chunk->data, chunk->size};
}

void *arena_array(Arena *arena, size_t count, size_t item_size) {
    size_t size = count <= SIZE_MAX / item_size ? count * item_size : SIZE_MAX;
    return memset(arena_alloc(arena, size), 0, size);
}

Bytes arena_copy(Arena *arena, Bytes bytes) {
    uint8_t *copy = arena_alloc(arena, bytes.size + 1);

    if (bytes.size)
        memcpy(copy, bytes.data, bytes.size);
    copy[bytes.size] = '\0';
    return bytes_of(copy, bytes.size);
}

const char *arena_text(Arena *arena, Bytes text) {
    return (const char *)arena_copy(arena, text).data;
}

const char *arena_adopt(Arena *arena, Buffer *buffer) {
    const char *text = arena_text(arena, buffer_bytes(buffer));
    buffer_free(buffer);
    return text;
}

const char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    return arena_adopt(arena, &text);
}

const char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_rewind(Arena *arena, ArenaMark mark) {
    while (arena->top.chunk != mark.chunk) {
        ArenaChunk *chunk = arena->top.chunk;
        arena->top.chunk = chunk->older;
        if (chunk->size > ARENA_CHUNK_BYTES) {
            release(chunk);
        } else {
            chunk->older = arena->spare;
            arena->spare = chunk;
        }
    }
    arena->top = mark;
}

void arena_clear(Arena *arena) {
    arena_rewind(arena, (ArenaMark){0});
}

void arena_free(Arena *arena) {
    arena_clear(arena);
    while (arena->spare) {
        ArenaChunk *chunk = arena->spare;
        arena->spare = chunk->older;
        release(chunk);
    }
    *arena = (Arena){0};
}
