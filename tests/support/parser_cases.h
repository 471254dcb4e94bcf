/* Inputs to a parser, and what should come of each. */
#pragma once

#include "decoders/value/node.h"

typedef bool TreeParser(Bytes bytes, Arena *arena, Node **out, Error *error);

/* Each case is the input, and the tree or, after a "!", part of the error. */
void check_cases(TreeParser *parse, bool is_hex, const char *const (*cases)[2], size_t count);
