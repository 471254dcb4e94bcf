/* Turning a file's bytes into UTF-8. This is the only place that does. */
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
    if (in.size && iconv(*(iconv_t *)converter, &from, &unread, &to, &room) == (size_t)-1 &&
        errno == EILSEQ)
        return FAIL(error, "the text is not valid in its encoding; save the file as UTF-8");
    *step = (FilterStep){in.size - unread, capacity - room, true};
    return true;
}

static void close_converter(void *holder) {
    iconv_t converter = *(iconv_t *)holder;
    if ((intptr_t)converter != -1)
        iconv_close(converter);
}

static bool convert_from(const char *encoding, Input *input, Error *error) {
    iconv_t *converter = allocate_holder(sizeof(iconv_t), close_converter);
    *converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)*converter == -1)
        return FAIL_ERRNO(error, "cannot read %s", encoding);
    input_add_filter(input, (Filter){encoding, convert_step, .state = converter});
    return input_fill(input, TEXT_HEAD_BYTES, error);
}

static const char *wide_encoding(Bytes head) {
    if (bytes_start_with(head, BYTES("\xff\xfe\0\0")))
        return "UTF-32LE";
    if (bytes_start_with(head, BYTES("\0\0\xfe\xff")))
        return "UTF-32BE";
    if (bytes_start_with(head, BYTES("\xff\xfe")))
        return "UTF-16LE";
    return bytes_start_with(head, BYTES("\xfe\xff")) ? "UTF-16BE" : NULL;
}

/* Whether it starts with four ASCII characters, each `width` bytes wide and at `place` in those. */
static bool starts_wide(Bytes head, size_t width, size_t place) {
    for (size_t i = 0; i < 4 * width; i++)
        if (i == head.size ||
            (i % width == place ? head.data[i] < '\t' || head.data[i] > '~' : head.data[i] != 0))
            return false;
    return true;
}

/* A table may start in any script, but its first line still ends in ASCII. */
static bool first_line_ends_wide(Bytes head) {
    const uint8_t *end = head.size ? memchr(head.data, '\n', head.size - 1) : NULL;
    return end && end > head.data && (!end[-1] || !end[1]) && !container_named(head) &&
           !bytes_start_with(head, BYTES("{\""));
}

static bool check_narrow(Bytes head, bool may_be_table, Error *error) {
    bool is_32 = starts_wide(head, 4, 0) || starts_wide(head, 4, 3);
    bool is_16 = starts_wide(head, 2, 0) || starts_wide(head, 2, 1) ||
                 (may_be_table && first_line_ends_wide(head));
    return !(is_16 || is_32) ||
           FAIL(error, "it seems to be UTF-%d without a byte order mark; save it as UTF-8",
                is_32 ? 32 : 16);
}

static size_t line_of(Bytes text, size_t offset) {
    size_t line = 1;
    while (offset--)
        line += text.data[offset] == '\n';
    return line;
}

bool input_decode_text(Input *input, TableTest *is_table, bool *is_windows_1252, Error *error) {
    if (!input_fill(input, TEXT_HEAD_BYTES, error))
        return false;
    const char *wide = wide_encoding(input->window);
    if (wide ? !convert_from(wide, input, error)
             : !check_narrow(input->window, is_table != NULL, error))
        return false;
    bool has_mark = bytes_start_with(input->window, BYTE_ORDER_MARK);
    input_skip(input, has_mark ? BYTE_ORDER_MARK.size : 0);
    if (!is_table || !is_table(input->window))
        return true;

    if (!input_fill(input, SIZE_MAX, error))
        return false;
    size_t valid = utf8_valid_prefix(input->window);
    if (valid == input->window.size)
        return true;
    if (has_mark)
        return FAIL(error,
                    "line %zu is not UTF-8, although the file is marked as such; save all of it in "
                    "one encoding",
                    line_of(input->window, valid));
    if (is_windows_1252)
        *is_windows_1252 = true;
    return convert_from("WINDOWS-1252", input, error);
}
