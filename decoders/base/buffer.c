#include "decoders/base/buffer.h"

#include "decoders/base/heap.h"

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    if (size > SIZE_MAX / 4 - buffer->size)
        out_of_memory();
    size_t needed = buffer->size + size + 1; /* always room for a terminator */
    if (needed > buffer->capacity) {
        size_t capacity = needed + needed / 2 + 64;
        buffer->data = reallocate(buffer->data, capacity, 1);
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_append(Buffer *buffer, Bytes bytes) {
    uint8_t *room = buffer_extend(buffer, bytes.size);
    if (bytes.size)
        memcpy(room, bytes.data, bytes.size);
}

void buffer_append_byte(Buffer *buffer, uint8_t byte) {
    buffer_append(buffer, bytes_of(&byte, 1));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    char first_try[512];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(first_try, sizeof first_try, format, arguments);
    uint8_t *room = buffer_extend(buffer, size);
    if (size < sizeof first_try)
        memcpy(room, first_try, size);
    else
        vsnprintf((char *)room, size + 1, format, again);
    va_end(again);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(Buffer *buffer) {
    *buffer_extend(buffer, 0) = '\0';
    return (const char *)buffer->data;
}

void buffer_free(Buffer *buffer) {
    release(buffer->data);
    *buffer = (Buffer){0};
}
