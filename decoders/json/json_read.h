/* JSON to Nodes. Numbers stay as written (NODE_NUMERAL), so none loses a digit. */
#pragma once

#include "decoders/io/input.h"
#include "decoders/value/builder.h"

/* Reads any number of documents, such as JSON Lines. An error names its line. */
MUST_USE bool json_read_sequence(Input *input, Builder *builder);
/* Both decode exactly one document into `arena`. */
MUST_USE bool json_read_file(const char *path, Arena *arena, Node **out, Error *error);
MUST_USE bool json_parse(Bytes text, Arena *arena, Node **out, Error *error);
