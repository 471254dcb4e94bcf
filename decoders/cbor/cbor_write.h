/* CBOR in its shortest form. Failure shows in the buffer. */
#pragma once

#include "decoders/value/node.h"

void cbor_write_unsigned(Buffer *out, uint64_t value);
void cbor_write_bytes(Buffer *out, Bytes bytes);
void cbor_write_text(Buffer *out, const char *text);
void cbor_write_tag(Buffer *out, uint64_t tag);
void cbor_write_array_head(Buffer *out, size_t count);
void cbor_write_map_head(Buffer *out, size_t count);
/* An ICRC-3 Value, in the form that cbor_read.h describes. */
void cbor_write_value(Buffer *out, const Node *value);
