#include "decoders/io/input.h"

enum {
    READ_BYTES = 64 * 1024
};

struct InputStream {
    InputSource source;
    uint8_t *memory;
    size_t capacity;
    bool ended;
};

Input input_of_source(InputSource source) {
    Input input = {.stream = allocate(1, sizeof *input.stream)};
    input.stream->source = source;
    return input;
}

void input_close(Input *input) {
    InputStream *stream = input->stream;
    *input = (Input){0};
    if (!stream)
        return;
    if (stream->source.close)
        stream->source.close(stream->source.state);
    release(stream->source.state);
    release(stream->memory);
    release(stream);
}

/* Moves the window to the front of the stream's memory, and leaves room for a read behind it.
 * Memory follows what was read, never what the input declares. */
static void make_room(Input *input) {
    InputStream *stream = input->stream;
    size_t held = input->window.size;
    if (held && input->window.data != stream->memory)
        memmove(stream->memory, input->window.data, held);
    input->window.data = stream->memory;
    if (stream->capacity >= held + READ_BYTES / 2)
        return;
    size_t capacity = held + held / 2 + READ_BYTES;
    input->window.data = stream->memory = reallocate(stream->memory, capacity, 1);
    stream->capacity = capacity;
}

bool input_refill(Input *input, size_t wanted, Error *error) {
    InputStream *stream = input->stream;
    while (stream && !stream->ended && input->window.size < wanted) {
        size_t held = input->window.size;
        size_t size = 0;
        make_room(input);
        if (!stream->source.read(stream->source.state, stream->memory + held,
                                 stream->capacity - held, &size, error))
            return false;
        stream->ended = size == 0;
        input->window.size += size;
        input->window_end += size;
    }
    return true;
}

bool input_demand(Input *input, uint64_t size, Error *error) {
    if (size > LIMIT_RECORD_BYTES)
        return FAIL(error,
                    "a length of %" PRIu64 " bytes is over the limit of %d MiB for one record",
                    size, LIMIT_RECORD_BYTES / MEBIBYTE);
    return input_fill(input, size, error) &&
           (input->window.size >= size || FAIL(error, "the data ends in the middle of a value"));
}

bool input_drain(Input *input, FILE *file, Error *error) {
    while (input_fill(input, 1, error)) {
        if (!input->window.size)
            return true;
        if (file && fwrite(input->window.data, input->window.size, 1, file) != 1)
            return FAIL_ERRNO(error, "cannot write a copy");
        input_skip(input, input->window.size);
    }
    return false;
}

bool input_look_back(const Input *input, uint64_t offset, Bytes *out) {
    uint64_t size = input_offset(input) - offset;
    if (!input->stream || size > (size_t)(input->window.data - input->stream->memory))
        return false;
    *out = bytes_of(input->window.data - size, size);
    return true;
}
