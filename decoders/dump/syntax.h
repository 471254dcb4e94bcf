/* Telling the syntaxes apart by how a file starts. */
#pragma once

#include "decoders/io/input.h"
#include "decoders/value/builder.h"

typedef enum {
    SYNTAX_UNKNOWN,
    SYNTAX_CBOR,
    SYNTAX_CANDID,
    SYNTAX_CANDID_HEX,
    SYNTAX_CANDID_TEXT,
    SYNTAX_JSON,
    SYNTAX_SQLITE,
} Syntax;

/* How much of a file is looked at. */
enum {
    SYNTAX_HEAD_BYTES = 32 * 1024
};

Syntax syntax_of(Bytes head);
/* Reads the whole input, as Candid or JSON. CBOR has a faster way in, in cbor_read.h. */
MUST_USE bool syntax_read(Syntax syntax, Input *input, Builder *builder);
