/* File descriptors. None of ours is ever 0, 1 or 2: if the program was started with one of those
 * closed, what it prints would otherwise land in that file. */
#pragma once

#include "decoders/base/base.h"

#define FILE_HAS_CHANGED "the file changed while it was being read; run again"

/* Takes over what `open` returned, and gives one above the standard three; or -1, with errno set.
 */
int descriptor_adopt(int descriptor);
/* The same, as a stream. */
MUST_USE bool stream_adopt(int descriptor, const char *mode, FILE **out);
MUST_USE bool read_at(int descriptor, uint64_t offset, uint8_t *into, size_t size, Error *error);
/* False, with errno set, unless all of it was written. */
MUST_USE bool write_at(int descriptor, uint64_t offset, Bytes bytes);

/* The mode, group and access list; and the owner, if this process may give files away. False sets
 * errno. */
MUST_USE bool copy_permissions(int from, int to);

/* False, with errno set, if this or any earlier write to the stream failed. */
MUST_USE bool stream_flush(FILE *stream);
