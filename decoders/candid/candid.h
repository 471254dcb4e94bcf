/* Candid to Nodes. */
#pragma once

#include "decoders/io/input.h"
#include "decoders/value/builder.h"

/* Reads messages to the end of the input, each argument as a document. An error names its byte
 * offset. */
MUST_USE bool candid_read_sequence(Input *input, Builder *builder);
/* Decodes exactly one message, as the array of its arguments. The tree borrows from `bytes` and
 * `arena`. */
MUST_USE bool candid_parse(Bytes bytes, Arena *arena, Node **arguments, Error *error);

/* Reads values and argument lists to the end, each value as a document. An error names its line. */
MUST_USE bool candid_text_read_sequence(Input *input, Builder *builder);
