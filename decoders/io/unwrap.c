#include "decoders/io/unwrap.h"

#include "decoders/base/limits.h"
#include "decoders/io/filter.h"
#include "decoders/value/text.h"

#include <errno.h>
#include <iconv.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): iconv writes through `out` */
static bool convert_step(void *converter, Bytes in, uint8_t *out, size_t capacity, FilterStep *step,
                         Error *error) {
    char *from = (char *)in.data;
    char *to = (char *)out;
    size_t unread = in.size;
    size_t room = capacity;
    if (in.size && iconv(converter, &from, &unread, &to, &room) == (size_t)-1 && errno == EILSEQ)
        return FAIL(error, "the text is not valid in its encoding; save the file as UTF-8");
    *step = (FilterStep){in.size - unread, capacity - room, true};
    return true;
}

static void close_converter(void *converter) {
    iconv_close(converter);
}

static bool open_converter(const char *encoding, iconv_t *out, Error *error) {
    *out = iconv_open("UTF-8", encoding);
    return (intptr_t)*out != -1 || FAIL_ERRNO(error, "cannot read %s", encoding);
}

bool text_from_windows_1252(Bytes text, Arena *arena, Bytes *out, Error *error) {
    iconv_t converter = NULL;
    FilterStep step = {0};
    uint8_t *room = arena_alloc(arena, 3 * text.size);
    if (!room)
        return FAIL_MEMORY(error);
    if (!open_converter("WINDOWS-1252", &converter, error))
        return false;
    bool ok = convert_step(converter, text, room, 3 * text.size, &step, error);
    iconv_close(converter);
    *out = bytes_of(room, step.produced);
    return ok;
}

/* By the byte-order mark, or by the zeros beside the ASCII with which all our text starts. */
static const char *wide_encoding(Bytes head) {
    if (head.size < 4)
        return NULL;
    const uint8_t *b = head.data;
    if (bytes_start_with(head, BYTES("\xff\xfe\0\0")))
        return "UTF-32LE";
    if (bytes_start_with(head, BYTES("\0\0\xfe\xff")))
        return "UTF-32BE";
    if (bytes_start_with(head, BYTES("\xff\xfe")) ||
        (b[0] >= '\t' && b[0] < 0x7f && !b[1] && b[2] && !b[3]))
        return "UTF-16LE";
    if (bytes_start_with(head, BYTES("\xfe\xff")) ||
        (!b[0] && b[1] >= '\t' && b[1] < 0x7f && !b[2] && b[3]))
        return "UTF-16BE";
    return NULL;
}

static bool is_zstd(Bytes head) {
    bool is_skippable_frame = head.size >= 4 && head.data[0] >> 4 == 5 &&
                              bytes_start_with(bytes_after(head, 1), BYTES("\x2a\x4d\x18"));
    return is_skippable_frame || bytes_start_with(head, BYTES("\x28\xb5\x2f\xfd"));
}

static bool decompress(Input *input, size_t free_bytes, bool *is_plain, Error *error) {
    for (int layers = 0; input_fill(input, 4, error); layers++) {
        bool is_gzip = bytes_start_with(input->window, BYTES("\x1f\x8b"));
        if (!is_gzip && !is_zstd(input->window))
            return true;
        if (layers == LIMIT_COMPRESSION_LAYERS)
            return FAIL(error, "compressed more often than the limit of %d times",
                        LIMIT_COMPRESSION_LAYERS);
        *is_plain = false;
        if (!(is_gzip ? input_add_gzip : input_add_zstd)(input, free_bytes, error))
            break;
    }
    return false;
}

static bool open_unwrapped(Input *input, const char *path, size_t free_bytes, bool *is_plain,
                           Error *error) {
    *is_plain = true;
    if (!input_open_file(input, path, error) || !decompress(input, free_bytes, is_plain, error))
        return false;
    const char *encoding = wide_encoding(input->window);
    iconv_t converter = NULL;
    if (encoding &&
        !(open_converter(encoding, &converter, error) &&
          input_add_filter(input,
                           (Filter){encoding, convert_step, close_converter, .state = converter},
                           error) &&
          input_fill(input, 4, error)))
        return false;
    bool has_mark = bytes_start_with(input->window, BYTE_ORDER_MARK);
    input_skip(input, has_mark ? BYTE_ORDER_MARK.size : 0);
    *is_plain &= !encoding && !has_mark;
    return true;
}

bool input_open_dump(Input *input, const char *path, bool *is_plain, Error *error) {
    return open_unwrapped(input, path, LIMIT_FREE_DUMP_BYTES, is_plain, error);
}

bool input_open_text(Input *input, const char *path, Error *error) {
    bool is_plain = false;
    return open_unwrapped(input, path, LIMIT_FREE_TEXT_BYTES, &is_plain, error);
}
