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
    void *state;       /* released with the input */
    size_t free_bytes; /* how much it may give before LIMIT_EXPANSION applies */
} Filter;

/* Puts the filter in front of `input`. */
void input_add_filter(Input *input, Filter filter);
/* What a file is that holds other files or sheets, and what to do with it; else NULL. */
const char *container_named(Bytes head);
bool container_is_zip(Bytes head);
/* Undoes any gzip or zstd. */
MUST_USE bool input_decompress(Input *input, size_t free_bytes, Error *error);
/* From here on, `input` gives the bytes that its hex digits stand for. */
void input_add_hex(Input *input);

/* How much of a file is in the window after decoding, to tell what it is. */
enum {
    TEXT_HEAD_BYTES = 32 * 1024
};

/* Whether text that starts so is a table. */
typedef bool TableTest(Bytes head);

/* From here on, `input` gives UTF-8 with no byte order mark. A table that is not UTF-8 is taken, as
 * a whole, for Windows-1252. `is_table` and `is_windows_1252` may be NULL. Binary data passes
 * unchanged. */
MUST_USE bool input_decode_text(Input *input, TableTest *is_table, bool *is_windows_1252,
                                Error *error);
