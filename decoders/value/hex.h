#pragma once

#include "decoders/base/arena.h"

/* The value of a hex digit of either case, or -1. */
int hex_digit(int character);
/* Decodes pairs of digits, after an optional 0x. */
MUST_USE bool hex_decode(Bytes text, Arena *arena, Bytes *out, Error *error);
/* Writes 2 * bytes.size lower-case digits and a terminator. */
void hex_encode(Bytes bytes, char *out);
void hex_append(Buffer *out, Bytes bytes);
