/* Candid text, as dfx and icp print it, to the Nodes that its binary form would give. Type
 * annotations are skipped, so numbers are NODE_NUMERAL. */
#pragma once

#include "decoders/io/input.h"
#include "decoders/value/builder.h"

/* Reads values and argument lists to the end, each value as a document. An error names its line. */
MUST_USE bool candid_text_read_sequence(Input *input, Builder *builder);
