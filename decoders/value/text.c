#include "decoders/value/text.h"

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
    for (size_t i = 0; i < a.size; i++)
        if (to_lower(a.data[i]) != to_lower(b.data[i]))
            return false;
    return true;
}

bool text_contains(Bytes text, uint8_t character) {
    return text.size && memchr(text.data, character, text.size);
}

size_t utf8_decode(Bytes text, uint32_t *code_point) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = text.data[0];
    *code_point = lead;
    if (lead < 0x80)
        return 1;
    size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || length > text.size)
        return 0;
    uint32_t value = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.data[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (text.data[i] & 0x3fU);
    }
    if (value < smallest[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *code_point = value;
    return length;
}

bool utf8_is_valid(Bytes text) {
    for (size_t at = 0; at < text.size;) {
        uint32_t code_point = 0;
        size_t length = text.data[at] < 0x80 ? 1 : utf8_decode(bytes_after(text, at), &code_point);
        if (!length)
            return false;
        at += length;
    }
    return true;
}

void utf8_append(Buffer *out, uint32_t code_point) {
    static const uint8_t lead[] = {0x00, 0xc0, 0xe0, 0xf0};
    int rest = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_append_byte(out, (uint8_t)(lead[rest] | code_point >> (6 * rest)));
    while (rest--)
        buffer_append_byte(out, (uint8_t)(0x80 | (code_point >> (6 * rest) & 0x3f)));
}

bool is_displayable(uint32_t code_point) {
    static const uint32_t hidden[][2] = {
        {0x00, 0x1f},       {0x7f, 0x9f},     /* controls */
        {0x061c, 0x061c},   {0x200b, 0x200f}, /* direction marks, zero-width characters */
        {0x2028, 0x202e},   {0x2060, 0x206f}, /* separators, embeddings, isolates */
        {0xfeff, 0xfeff},   {0xfff9, 0xffff}, /* byte-order mark, specials */
        {0xe0000, 0xe007f},                   /* tags */
    };
    for (size_t i = 0; i < COUNT_OF(hidden) && code_point >= hidden[i][0]; i++)
        if (code_point <= hidden[i][1])
            return false;
    return true;
}

static size_t displayable_prefix(Bytes text) {
    size_t at = 0;
    while (at < text.size) {
        uint32_t code_point = 0;
        size_t length = utf8_decode(bytes_after(text, at), &code_point);
        if (!length || !is_displayable(code_point))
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
