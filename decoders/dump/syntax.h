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
    SYNTAX_HEX_LINES, /* of the ICP ledger's blocks */
    SYNTAX_JSON,
    SYNTAX_SQLITE,
} Syntax;

Syntax syntax_of(Bytes head);
/* Reads the whole input, as Candid or JSON. CBOR has a faster way in, in cbor.h. */
MUST_USE bool syntax_read(Syntax syntax, Input *input, Builder *builder);

/* The one CBOR item that a small file holds, as it is or in hex; or NULL. Only if there is one is
 * `cbor` set, to its bytes. */
const Node *syntax_cbor_document(Bytes file, Bytes *cbor);

/* JSON or Candid text. */
bool syntax_has_records(Bytes head);
/* A TableTest. Records are always Unicode. */
bool syntax_is_table(Bytes head);
