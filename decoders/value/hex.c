#include "decoders/value/text.h"

int hex_digit(int character) {
    if (is_digit(character))
        return character - '0';
    int lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

bool hex_decode(Bytes text, Arena *arena, Bytes *out, Error *error) {
    bool prefixed = text.size >= 2 && (text.data[0] == '0' || text.data[0] == '\\') &&
                    to_lower(text.data[1]) == 'x';
    Bytes digits = bytes_after(text, prefixed ? 2 : 0);
    uint8_t *bytes = arena_alloc(arena, digits.size / 2);
    for (size_t i = 0; i < digits.size; i += 2) {
        int high = hex_digit(digits.data[i]);
        int low = i + 1 < digits.size ? hex_digit(digits.data[i + 1]) : -1;
        if (high < 0 || low < 0)
            return FAIL(error, "expected pairs of hex digits, found \"%.*s\"", QUOTED(text));
        bytes[i / 2] = (uint8_t)(high << 4 | low);
    }
    *out = bytes_of(bytes, digits.size / 2);
    return true;
}

void hex_encode(Bytes bytes, char *out) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < bytes.size; i++) {
        *out++ = digits[bytes.data[i] >> 4];
        *out++ = digits[bytes.data[i] & 15];
    }
    *out = '\0';
}

void hex_append(Buffer *out, Bytes bytes) {
    hex_encode(bytes, (char *)buffer_extend(out, 2 * bytes.size));
}

const char *hex_text(Bytes bytes, Arena *arena) {
    char *text = arena_alloc(arena, 2 * bytes.size + 1);
    hex_encode(bytes, text);
    return text;
}
