#include "decoders/io/filter.h"

enum {
    LONGEST_UNIT = 8 /* no filter needs to see more than this at once */
};

typedef struct {
    Filter filter;
    Input inner;
    uint64_t produced;
    bool may_end;
} FilteredStream;

static bool read_filtered(void *state, uint8_t *into, size_t capacity, size_t *size, Error *error) {
    FilteredStream *stream = state;
    FilterStep step;
    do {
        step = (FilterStep){0};
        if (!input_fill(&stream->inner, LONGEST_UNIT, error) ||
            !stream->filter.step(stream->filter.state, stream->inner.window, into, capacity, &step,
                                 error))
            return false;
        input_skip(&stream->inner, step.consumed);
        if (step.consumed || step.produced)
            stream->may_end = step.may_end;
    } while (step.consumed && !step.produced);
    if (!step.produced && (stream->inner.window.size || !stream->may_end))
        return FAIL(error, "the %s data is cut short; save or copy the file again",
                    stream->filter.name);
    stream->produced += step.produced;
    if (stream->produced > stream->filter.free_bytes &&
        stream->produced / LIMIT_EXPANSION > input_offset(&stream->inner))
        return FAIL(error,
                    "the %s data expands by more than the limit of %d to 1; if it is genuine, "
                    "unpack it first",
                    stream->filter.name, LIMIT_EXPANSION);
    *size = step.produced;
    return true;
}

static void close_filtered(void *state) {
    FilteredStream *stream = state;
    release(stream->filter.state);
    input_close(&stream->inner);
}

void input_add_filter(Input *input, Filter filter) {
    FilteredStream *stream = allocate(1, sizeof *stream);
    *stream = (FilteredStream){filter, *input, .may_end = true};
    *input = input_of_source((InputSource){read_filtered, close_filtered, stream});
}
