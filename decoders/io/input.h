/* The one cursor through which every decoder reads, over memory or over a stream. */
#pragma once

#include "decoders/base/base.h"

typedef struct {
    /* Reads up to `capacity` bytes; `*size` is 0 at the end. */
    bool (*read)(void *state, uint8_t *into, size_t capacity, size_t *size, Error *error);
    void (*close)(void *state); /* may be NULL */
    void *state;                /* released with the input */
} InputSource;

typedef struct InputStream InputStream;

typedef struct {
    Bytes window;        /* what is buffered and not yet consumed */
    uint64_t window_end; /* the offset just past the window */
    InputStream *stream; /* NULL over memory */
    const char *sheet;   /* the one that was named after a workbook's path, or NULL */
} Input;

static inline Input input_of_bytes(Bytes bytes) {
    return (Input){.window = bytes, .window_end = bytes.size};
}

Input input_of_source(InputSource source);
void input_close(Input *input);

/* Buffers `wanted` bytes, or all that is left. Earlier views of a stream's window become invalid.
 */
MUST_USE bool input_refill(Input *input, size_t wanted, Error *error);
MUST_USE bool input_demand(Input *input, uint64_t size, Error *error);

static inline MUST_USE bool input_fill(Input *input, size_t wanted, Error *error) {
    return input->window.size >= wanted || input_refill(input, wanted, error);
}

static inline uint64_t input_offset(const Input *input) {
    return input->window_end - input->window.size;
}

/* Consumes bytes that are known to be in the window. */
static inline void input_skip(Input *input, size_t size) {
    input->window = bytes_after(input->window, size);
}

/* Consumes exactly `size` bytes. The view lasts until the next read of a stream. */
static inline MUST_USE bool input_take(Input *input, uint64_t size, Bytes *out, Error *error) {
    if (input->window.size < size && !input_demand(input, size, error))
        return false;
    *out = bytes_of(input->window.data, size);
    input_skip(input, size);
    return true;
}

/* Makes a view of the input last as long as `arena`, or as the memory that is being read. */
static inline Bytes input_keep(const Input *input, Arena *arena, Bytes view) {
    return input->stream ? arena_copy(arena, view) : view;
}

/* Writes all that is left to `file`, or with NULL passes over it. */
MUST_USE bool input_drain(Input *input, FILE *file, Error *error);

/* What a stream has consumed since `offset`. False if that is no longer in memory. */
MUST_USE bool input_look_back(const Input *input, uint64_t offset, Bytes *out);
