/* gzip and zstd, each of any number of members, as appending to a file makes them. */
#define ZLIB_CONST
#include "decoders/base/limits.h"
#include "decoders/io/filter.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool gzip_step(void *state, Bytes in, uint8_t *out, size_t capacity, FilterStep *step,
                      Error *error) {
    z_stream *stream = state;
    stream->next_in = in.data;
    stream->avail_in = (uInt)in.size;
    stream->next_out = out;
    stream->avail_out = (uInt)capacity;
    int status = inflate(stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR)
        return FAIL_MEMORY(error);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        return FAIL(error, "the gzip data is damaged (%s)",
                    stream->msg ? stream->msg : "no detail");
    *step = (FilterStep){in.size - stream->avail_in, capacity - stream->avail_out,
                         status == Z_STREAM_END};
    if (status == Z_STREAM_END)
        inflateReset(stream);
    return true;
}

static void gzip_close(void *stream) {
    inflateEnd(stream);
    free(stream);
}

bool input_add_gzip(Input *input, size_t free_bytes, Error *error) {
    enum {
        GZIP_HEADER = 16
    };
    z_stream *stream = calloc(1, sizeof *stream);
    if (stream && inflateInit2(stream, MAX_WBITS + GZIP_HEADER) == Z_OK)
        return input_add_filter(input, (Filter){"gzip", gzip_step, gzip_close, stream, free_bytes},
                                error);
    free(stream);
    return FAIL_MEMORY(error);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): zstd writes through `out` */
static bool zstd_step(void *state, Bytes in, uint8_t *out, size_t capacity, FilterStep *step,
                      Error *error) {
    ZSTD_inBuffer from = {in.data, in.size, 0};
    ZSTD_outBuffer to = {out, capacity, 0};
    size_t rest = ZSTD_decompressStream(state, &to, &from);
    if (ZSTD_getErrorCode(rest) == ZSTD_error_memory_allocation)
        return FAIL_MEMORY(error);
    if (ZSTD_getErrorCode(rest) == ZSTD_error_frameParameter_windowTooLarge)
        return FAIL(error, "the zstd window is over the limit of %d MiB; compress without --long",
                    (1 << LIMIT_ZSTD_WINDOW_BITS) / MEBIBYTE);
    if (ZSTD_isError(rest))
        return FAIL(error, "the zstd data is damaged (%s)", ZSTD_getErrorName(rest));
    *step = (FilterStep){from.pos, to.pos, rest == 0};
    return true;
}

static void zstd_close(void *context) {
    ZSTD_freeDCtx(context);
}

bool input_add_zstd(Input *input, size_t free_bytes, Error *error) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context)
        return FAIL_MEMORY(error);
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, LIMIT_ZSTD_WINDOW_BITS);
    return input_add_filter(input, (Filter){"zstd", zstd_step, zstd_close, context, free_bytes},
                            error);
}
