#include "decoders/base/buffer.h"

#include "decoders/base/heap.h"

void buffer_grow(Buffer *buffer, size_t more) {
    if (more > SIZE_MAX / 4 - buffer->size)
        out_of_memory();
    size_t capacity = (buffer->size + more) / 2 * 3 + 64;
    buffer->data = reallocate(buffer->data, capacity, 1);
    buffer->capacity = capacity;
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
