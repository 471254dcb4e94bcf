/* What people's tools wrap around a file: compression, and text encodings. */
#pragma once

#include "decoders/io/input.h"

/* Opens a file, and undoes gzip or zstd, then UTF-16, UTF-32 or a byte-order mark. `*is_plain`
 * says that none of them was there. Close the input whether or not this succeeds. */
MUST_USE bool input_open_dump(Input *input, const char *path, bool *is_plain, Error *error);
/* The same, for a file whose content will be held in memory. */
MUST_USE bool input_open_text(Input *input, const char *path, Error *error);
/* UTF-8, from text in the encoding in which Windows saves Western text. */
MUST_USE bool text_from_windows_1252(Bytes text, Arena *arena, Bytes *out, Error *error);
