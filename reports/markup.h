/* Writing XML and HTML. Whatever comes from a user or a ledger goes through markup_text. */
#pragma once

#include "decoders/base/buffer.h"

/* Zeroed but for the stream, it is ready. */
typedef struct {
    FILE *stream;
    Buffer pending; /* text that is being put together, not yet escaped */
    Buffer escaped;
} Markup;

/* Only for markup that is written in the source, with numbers and our own names in it. */
PRINTF_LIKE(2) void markup_tags(Markup *markup, const char *format, ...);
/* Adds to the pending text, and writes all of it as character data or an attribute's value. */
PRINTF_LIKE(2) void markup_text(Markup *markup, const char *format, ...);
/* Frees its memory. */
MUST_USE bool markup_finish(Markup *markup, Error *error);
