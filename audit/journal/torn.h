/* The last line of a journal in JSON Lines, where its writer died or has yet to finish it. */
#pragma once

#include "decoders/io/input.h"

/* Zeroed, there is none. */
typedef struct {
    uint64_t line;
    const char *id; /* each is NULL unless it was written whole */
    const char *key;
} TornLine;

/* Gives all of `whole` but a torn last line, which is in `torn` once the end has been read. */
Input input_without_torn_line(Input *whole, TornLine *torn);
