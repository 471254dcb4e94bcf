/* A stream that is computed from another. */
#pragma once

#include "decoders/io/input.h"

/* How far one step got. */
typedef struct {
    size_t consumed;
    size_t produced;
    bool may_end; /* the input could end here without being cut short */
} FilterStep;

typedef struct {
    const char *name;
    /* Converts what it can of `in`, which may be empty, into `out`. */
    bool (*step)(void *state, Bytes in, uint8_t *out, size_t capacity, FilterStep *step,
                 Error *error);
    void (*close)(void *state); /* may be NULL */
    void *state;
    size_t free_bytes; /* how much it may give before LIMIT_EXPANSION applies */
} Filter;

/* Puts the filter in front of `input`, and takes over its state, on failure too. */
MUST_USE bool input_add_filter(Input *input, Filter filter, Error *error);
MUST_USE bool input_add_gzip(Input *input, size_t free_bytes, Error *error);
MUST_USE bool input_add_zstd(Input *input, size_t free_bytes, Error *error);
/* From here on, `input` gives the bytes that its hex digits stand for. */
MUST_USE bool input_add_hex(Input *input, Error *error);
