/* Binary Candid to Nodes, by the types that the message itself declares.
 *
 * Records become maps labelled by field id, a vec of nat8 a blob, and a function reference the
 * array [principal, method]. Nothing is coerced: by the specification a mistyped opt would turn
 * into null, which could hide a stamp or a certificate. */
#pragma once

#include "decoders/io/input.h"
#include "decoders/value/builder.h"

/* Reads messages to the end of the input, each argument as a document. An error names its byte
 * offset. */
MUST_USE bool candid_read_sequence(Input *input, Builder *builder);
/* Decodes exactly one message, as the array of its arguments. The tree borrows from `bytes` and
 * `arena`. */
MUST_USE bool candid_parse(Bytes bytes, Arena *arena, Node **arguments, Error *error);
