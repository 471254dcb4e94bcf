#include "decoders/value/text.h"

#include <utf8proc.h>

Bytes text_trim(Bytes text) {
    while (text.size && is_space(text.data[0]))
        text = bytes_after(text, 1);
    while (text.size && is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

bool text_equal_ignoring_case(Bytes a, Bytes b) {
    if (a.size != b.size)
        return false;
    if (bytes_equal(a, b))
        return true;
    for (size_t i = 0; i < a.size; i++)
        if (to_lower(a.data[i]) != to_lower(b.data[i]))
            return false;
    return true;
}

bool text_contains(Bytes text, uint8_t character) {
    return text.size && memchr(text.data, character, text.size);
}

size_t utf8_decode(Bytes text, uint32_t *code_point) {
    utf8proc_int32_t decoded = 0;
    utf8proc_ssize_t length = utf8proc_iterate(text.data, (utf8proc_ssize_t)text.size, &decoded);
    *code_point = (uint32_t)decoded;
    return length > 0 ? (size_t)length : 0;
}

size_t utf8_valid_prefix(Bytes text) {
    size_t at = 0;
    uint32_t code_point = 0;
    for (size_t length = 1; length && at < text.size; at += length)
        length = text.data[at] < 0x80 ? 1 : utf8_decode(bytes_after(text, at), &code_point);
    return at;
}

bool utf8_is_valid(Bytes text) {
    return utf8_valid_prefix(text) == text.size;
}

void utf8_append(Buffer *out, uint32_t code_point) {
    uint8_t encoded[4];
    buffer_append(out, bytes_of(encoded, (size_t)utf8proc_encode_char((utf8proc_int32_t)code_point,
                                                                      encoded)));
}

size_t character_width(uint32_t code_point) {
    return (size_t)utf8proc_charwidth((utf8proc_int32_t)code_point);
}

bool is_displayable(uint32_t code_point) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code_point);
    bool is_barred_from_xml = code_point == 0xfffe || code_point == 0xffff;
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP &&
           !is_barred_from_xml;
}

static size_t displayable_prefix(Bytes text) {
    size_t at = 0;
    while (at < text.size) {
        uint32_t code_point = 0;
        bool is_plain = text.data[at] >= ' ' && text.data[at] <= '~';
        size_t length = is_plain ? 1 : utf8_decode(bytes_after(text, at), &code_point);
        if (!is_plain && (!length || !is_displayable(code_point)))
            break;
        at += length;
    }
    return at;
}

bool text_is_displayable(Bytes text) {
    return displayable_prefix(text) == text.size;
}

void text_append_escaped(Buffer *out, Bytes text) {
    for (;;) {
        size_t plain = displayable_prefix(text);
        buffer_append(out, bytes_of(text.data, plain));
        text = bytes_after(text, plain);
        if (!text.size)
            return;
        uint32_t code_point = 0;
        size_t length = utf8_decode(text, &code_point);
        if (length > 1)
            buffer_printf(out, "\\u{%x}", code_point);
        else
            buffer_printf(out, "\\x%02x", text.data[0]);
        text = bytes_after(text, length ? length : 1);
    }
}

bool text_has_word(Bytes text, const char *word) {
    size_t size = strlen(word);
    for (size_t at = 0; at + size <= text.size; at++)
        if (text_equal_ignoring_case(bytes_of(text.data + at, size), bytes_of(word, size)))
            return true;
    return false;
}

/* A byte that is not UTF-8 is a character of its own. */
static uint32_t take_folded(Bytes *text) {
    uint32_t character = 0;
    size_t size = utf8_decode(*text, &character);
    character = size ? (uint32_t)utf8proc_tolower((utf8proc_int32_t)character) : text->data[0];
    *text = bytes_after(*text, size ? size : 1);
    return character;
}

/* Only the last * ever needs to take more, so nothing is tried twice. */
bool text_fits_pattern(Bytes text, Bytes pattern) {
    Bytes after_star = {0};
    Bytes untaken = {0};
    while (text.size || pattern.size) {
        if (pattern.size && pattern.data[0] == '*') {
            after_star = pattern = bytes_after(pattern, 1);
            untaken = text;
        } else if (!text.size || !pattern.size || take_folded(&text) != take_folded(&pattern)) {
            if (!untaken.size)
                return false;
            take_folded(&untaken);
            text = untaken;
            pattern = after_star;
        }
    }
    return true;
}
