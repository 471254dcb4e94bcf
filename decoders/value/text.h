/* Characters: ASCII classes that ignore the locale, and UTF-8. */
#pragma once

#include "decoders/base/base.h"

#define BYTE_ORDER_MARK BYTES("\xef\xbb\xbf")

static inline bool is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline uint8_t to_lower(uint8_t c) {
    return c >= 'A' && c <= 'Z' ? (uint8_t)(c - 'A' + 'a') : c;
}

static inline bool is_letter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

Bytes text_trim(Bytes text);
bool text_equal_ignoring_case(Bytes a, Bytes b);
/* In any case of letters. */
bool text_has_word(Bytes text, const char *word);
/* In any case of letters, of any script. A * in the pattern stands for any text. */
bool text_fits_pattern(Bytes text, Bytes pattern);
bool text_contains(Bytes text, uint8_t character);

/* The length of the character that starts `text`, or 0 if it is not well-formed (RFC 3629). */
size_t utf8_decode(Bytes text, uint32_t *code_point);
size_t utf8_valid_prefix(Bytes text);
bool utf8_is_valid(Bytes text);
void utf8_append(Buffer *out, uint32_t code_point);

/* In a terminal's cells. */
size_t character_width(uint32_t code_point);
/* False for what could move a cursor, reorder a line or hide in one. */
bool is_displayable(uint32_t code_point);
bool text_is_displayable(Bytes text);
/* Appends `text` with everything that is not displayable written as \x or \u escapes. */
void text_append_escaped(Buffer *out, Bytes text);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* The value of a hex digit of either case, or -1. */
int hex_digit(int character);
/* Decodes pairs of digits, after an optional 0x, or PostgreSQL's \x. */
MUST_USE bool hex_decode(Bytes text, Arena *arena, Bytes *out, Error *error);
/* Writes 2 * bytes.size lower-case digits and a terminator. */
void hex_encode(Bytes bytes, char *out);
void hex_append(Buffer *out, Bytes bytes);
const char *hex_text(Bytes bytes, Arena *arena);

/* Appends one word, after a space unless it is the first, so that a shell passes it on unchanged.
 * The result is displayable: a word with a control character gets the $'...' form. */
void shell_append_word(Buffer *command, const char *word);
/* Appends an option and its value, joined by = where the value could pass for an option. */
void shell_append_option(Buffer *command, const char *name, const char *value);
/* Appends a command that those two made, over lines of at most `width` bytes, which a shell reads
 * as one. The first line already has `indent`. */
void shell_fold(Buffer *out, Bytes command, size_t indent, size_t width);
