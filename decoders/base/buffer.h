/* Bytes that grow. A zeroed Buffer is empty. */
#pragma once

#include "decoders/base/bytes.h"
#include "decoders/base/error.h"

#include <stdarg.h>

typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t more);

/* Adds `size` uninitialised bytes and returns them. There is always room for a terminator. */
RETURNS_NONNULL static inline uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    if (size >= buffer->capacity - buffer->size)
        buffer_grow(buffer, size);
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline void buffer_append(Buffer *buffer, Bytes bytes) {
    uint8_t *room = buffer_extend(buffer, bytes.size);
    if (bytes.size)
        memcpy(room, bytes.data, bytes.size);
}

static inline void buffer_append_byte(Buffer *buffer, uint8_t byte) {
    *buffer_extend(buffer, 1) = byte;
}

PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);
VPRINTF_LIKE(2) void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
/* The contents as a C string, valid until the next change. */
const char *buffer_text(Buffer *buffer);
void buffer_free(Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return bytes_of(buffer->data, buffer->size);
}
