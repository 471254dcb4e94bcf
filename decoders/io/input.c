#include "decoders/io/input.h"

#include "decoders/base/limits.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 * 1024
};

struct InputStream {
    InputSource source;
    uint8_t *memory;
    size_t capacity;
    bool ended;
};

bool input_open(Input *input, InputSource source, Error *error) {
    *input = (Input){.stream = calloc(1, sizeof *input->stream)};
    if (!input->stream) {
        source.close(source.state);
        return FAIL_MEMORY(error);
    }
    input->stream->source = source;
    return true;
}

static bool read_file(void *file, uint8_t *into, size_t capacity, size_t *size, Error *error) {
    *size = fread(into, 1, capacity, file);
    return !ferror(file) || FAIL_ERRNO(error, "cannot read");
}

static void close_file(void *file) {
    fclose(file);
}

static void leave_open(void *file) {
    (void)file;
}

bool input_open_stream(Input *input, FILE *file, Error *error) {
    return input_open(input, (InputSource){read_file, leave_open, file}, error);
}

bool input_open_file(Input *input, const char *path, Error *error) {
    *input = (Input){0};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL_ERRNO(error, "cannot open");
    return input_open(input, (InputSource){read_file, close_file, file}, error);
}

void input_close(Input *input) {
    if (input->stream) {
        input->stream->source.close(input->stream->source.state);
        free(input->stream->memory);
        free(input->stream);
    }
    *input = (Input){0};
}

/* Moves the window to the front of the stream's memory, and leaves room for a read behind it.
 * Memory follows what was read, never what the input declares. */
static bool make_room(Input *input, Error *error) {
    InputStream *stream = input->stream;
    size_t held = input->window.size;
    if (held && input->window.data != stream->memory)
        memmove(stream->memory, input->window.data, held);
    input->window.data = stream->memory;
    if (stream->capacity >= held + READ_BYTES / 2)
        return true;
    size_t capacity = held + held / 2 + READ_BYTES;
    uint8_t *memory = realloc(stream->memory, capacity);
    if (!memory)
        return FAIL_MEMORY(error);
    input->window.data = stream->memory = memory;
    stream->capacity = capacity;
    return true;
}

bool input_refill(Input *input, size_t wanted, Error *error) {
    InputStream *stream = input->stream;
    while (stream && !stream->ended && input->window.size < wanted) {
        size_t held = input->window.size;
        size_t size = 0;
        if (!make_room(input, error) ||
            !stream->source.read(stream->source.state, stream->memory + held,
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
        if (input->window.size ? fwrite(input->window.data, input->window.size, 1, file) != 1
                               : fflush(file) != 0)
            return FAIL_ERRNO(error, "cannot write a copy");
        if (!input->window.size)
            return true;
        input_skip(input, input->window.size);
    }
    return false;
}

bool read_small_file(const char *path, Arena *arena, Bytes *out, Error *error) {
    Input input;
    bool ok = input_open_file(&input, path, error) &&
              input_fill(&input, LIMIT_SMALL_FILE_BYTES + 1, error);
    if (ok && input.window.size > LIMIT_SMALL_FILE_BYTES)
        ok = FAIL(error, "larger than the limit of %d MiB for a key, certificate or tree",
                  LIMIT_SMALL_FILE_BYTES / MEBIBYTE);
    if (ok) {
        *out = arena_copy(arena, input.window);
        ok = !arena->failed || FAIL_MEMORY(error);
    }
    input_close(&input);
    return ok || FAIL_AT(error, "%s", path);
}

bool read_at(int file, uint64_t offset, uint8_t *into, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(file, into + done, size - done, (off_t)(offset + done));
        if (got <= 0)
            return got < 0 ? FAIL_ERRNO(error, "cannot read")
                           : FAIL(error, "the file changed while it was being read; run again");
        done += (size_t)got;
    }
    return true;
}
