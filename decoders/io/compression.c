/* gzip and zstd, each of any number of members, as appending to a file makes them. */
#define ZLIB_CONST
#include "decoders/io/filter.h"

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
        out_of_memory();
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
}

static Filter gzip_filter(size_t free_bytes) {
    enum {
        GZIP_HEADER = 16
    };
    z_stream *stream = allocate_holder(sizeof *stream, gzip_close);
    if (inflateInit2(stream, MAX_WBITS + GZIP_HEADER) != Z_OK)
        out_of_memory();
    return (Filter){"gzip", gzip_step, stream, free_bytes};
}

/* NOLINTNEXTLINE(readability-non-const-parameter): zstd writes through `out` */
static bool zstd_step(void *state, Bytes in, uint8_t *out, size_t capacity, FilterStep *step,
                      Error *error) {
    ZSTD_inBuffer from = {in.data, in.size, 0};
    ZSTD_outBuffer to = {out, capacity, 0};
    size_t rest = ZSTD_decompressStream(*(ZSTD_DCtx **)state, &to, &from);
    if (ZSTD_getErrorCode(rest) == ZSTD_error_memory_allocation)
        out_of_memory();
    if (ZSTD_getErrorCode(rest) == ZSTD_error_frameParameter_windowTooLarge)
        return FAIL(error, "the zstd window is over the limit of %d MiB; compress without --long",
                    (1 << LIMIT_ZSTD_WINDOW_BITS) / MEBIBYTE);
    if (ZSTD_isError(rest))
        return FAIL(error, "the zstd data is damaged (%s)", ZSTD_getErrorName(rest));
    *step = (FilterStep){from.pos, to.pos, rest == 0};
    return true;
}

static void zstd_close(void *context) {
    ZSTD_freeDCtx(*(ZSTD_DCtx **)context);
}

static Filter zstd_filter(size_t free_bytes) {
    ZSTD_DCtx **context = allocate_holder(sizeof(ZSTD_DCtx *), zstd_close);
    *context = ZSTD_createDCtx();
    if (!*context)
        out_of_memory();
    ZSTD_DCtx_setParameter(*context, ZSTD_d_windowLogMax, LIMIT_ZSTD_WINDOW_BITS);
    return (Filter){"zstd", zstd_step, context, free_bytes};
}

static bool is_zstd(Bytes head) {
    bool is_skippable_frame = head.size >= 4 && head.data[0] >> 4 == 5 &&
                              bytes_start_with(bytes_after(head, 1), BYTES("\x2a\x4d\x18"));
    return is_skippable_frame || bytes_start_with(head, BYTES("\x28\xb5\x2f\xfd"));
}

bool input_decompress(Input *input, size_t free_bytes, Error *error) {
    for (int layers = 0; input_fill(input, 4, error); layers++) {
        bool is_gzip = bytes_start_with(input->window, BYTES("\x1f\x8b"));
        if (!is_gzip && !is_zstd(input->window))
            return true;
        if (layers == LIMIT_COMPRESSION_LAYERS)
            return FAIL(error, "compressed more often than the limit of %d times",
                        LIMIT_COMPRESSION_LAYERS);
        input_add_filter(input, is_gzip ? gzip_filter(free_bytes) : zstd_filter(free_bytes));
    }
    return false;
}
