#include "decoders/candid/candid_lexer.h"

#include "decoders/value/text.h"

/* The character `offset` bytes ahead, or LEXEME_END. */
static bool look(Lexer *lexer, size_t offset, int *out) {
    if (offset >= LIMIT_TOKEN_BYTES)
        return FAIL(lexer->error,
                    "a token, or the space before it, is longer than the limit of %d MiB",
                    LIMIT_TOKEN_BYTES / MEBIBYTE);
    if (!input_fill(lexer->input, offset + 1, lexer->error))
        return false;
    *out = offset < lexer->input->window.size ? lexer->input->window.data[offset] : LEXEME_END;
    return true;
}

static void advance(Lexer *lexer, size_t size) {
    for (size_t i = 0; i < size; i++)
        lexer->line += lexer->input->window.data[i] == '\n';
    input_skip(lexer->input, size);
}

/* Moves `*at` past the comment that starts there. */
static bool pass_comment(Lexer *lexer, size_t *at, bool to_line_end) {
    int previous = 0;
    int c = 0;
    for (*at += 2; look(lexer, *at, &c); previous = c) {
        if (c == LEXEME_END)
            return to_line_end || FAIL(lexer->error, "a comment is not closed");
        ++*at;
        if (to_line_end ? c == '\n' : previous == '*' && c == '/')
            return true;
    }
    return false;
}

bool lexer_peek(Lexer *lexer, int *next) {
    for (size_t at = 0; look(lexer, at, next);) {
        int second = 0;
        int third = 0;
        if (is_space(*next)) {
            at++;
            continue;
        }
        if ((*next == '/' || *next == BYTE_ORDER_MARK.data[0]) &&
            !(look(lexer, at + 1, &second) && look(lexer, at + 2, &third)))
            break;
        if (second && bytes_start_with(bytes_after(lexer->input->window, at), BYTE_ORDER_MARK)) {
            at += BYTE_ORDER_MARK.size;
        } else if (*next != '/' || (second != '/' && second != '*')) {
            advance(lexer, at);
            return true;
        } else if (!pass_comment(lexer, &at, second == '/')) {
            break;
        }
    }
    return false;
}

static bool is_word_character(int c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

static bool measure_string(Lexer *lexer, size_t *size) {
    int c = 0;
    for (*size = 1; look(lexer, (*size)++, &c); *size += c == '\\') {
        if (c == '"')
            return true;
        if (c == LEXEME_END)
            return FAIL(lexer->error, "the text ends in the middle of a string");
    }
    return false;
}

static bool measure_word(Lexer *lexer, bool is_number, size_t *size) {
    int c = 0;
    for (*size = 1; look(lexer, *size, &c); ++*size)
        if (!is_word_character(c) && !(is_number && (c == '.' || c == '-' || c == '+')))
            return true;
    return false;
}

bool lexer_take(Lexer *lexer, Arena *arena, Lexeme *out) {
    int first = 0;
    if (!lexer_peek(lexer, &first))
        return false;
    bool is_string = first == '"';
    bool is_number = is_digit(first) || first == '-' || first == '+';
    if (!is_string && !is_number && !is_word_character(first)) {
        *out = (Lexeme){.kind = first};
        advance(lexer, first != LEXEME_END);
        return true;
    }
    size_t size = 0;
    if (!(is_string ? measure_string(lexer, &size) : measure_word(lexer, is_number, &size)))
        return false;
    Bytes text = lexer->input->window;
    if (is_string) {
        out->kind = LEXEME_STRING;
        out->text = arena_copy(arena, bytes_of(text.data + 1, size - 2));
    } else {
        out->kind = is_number ? LEXEME_NUMBER : LEXEME_WORD;
        out->text = arena_copy(arena, bytes_of(text.data, size));
    }
    advance(lexer, size);
    return true;
}

/* `rest` starts with "u{". Returns the length of the escape, or 0. */
static size_t unescape_code_point(Bytes rest, Buffer *out) {
    uint32_t code_point = 0;
    size_t at = 2;
    for (; at < rest.size && code_point <= 0x10ffff &&
           (hex_digit(rest.data[at]) >= 0 || rest.data[at] == '_');
         at++)
        if (rest.data[at] != '_')
            code_point = code_point << 4 | (uint32_t)hex_digit(rest.data[at]);
    if (at == 2 || at == rest.size || rest.data[at] != '}' || code_point > 0x10ffff)
        return 0;
    utf8_append(out, code_point);
    return at + 1;
}

/* `rest` follows a backslash. Returns how much of it the escape takes, or 0. */
static size_t unescape_one(Bytes rest, bool is_blob, Buffer *out) {
    static const char names[] = "nrt\\\"'0";
    static const char meanings[] = "\n\r\t\\\"'";
    const char *named = memchr(names, rest.data[0], sizeof names - (is_blob ? 2 : 1));
    if (named) {
        buffer_append_byte(out, (uint8_t)meanings[named - names]);
        return 1;
    }
    if (bytes_start_with(rest, BYTES("u{")))
        return unescape_code_point(rest, out);
    if (rest.size < 2 || hex_digit(rest.data[0]) < 0 || hex_digit(rest.data[1]) < 0)
        return 0;
    buffer_append_byte(out, (uint8_t)(hex_digit(rest.data[0]) << 4 | hex_digit(rest.data[1])));
    return 2;
}

bool candid_unescape(Bytes written, bool is_blob, Arena *arena, Bytes *out, Error *error) {
    *out = written;
    if (!text_contains(written, '\\'))
        return true;
    Buffer bytes = {0};
    size_t used = 1;
    for (; written.size && used; written = bytes_after(written, used)) {
        used = 1;
        if (written.data[0] != '\\') {
            buffer_append_byte(&bytes, written.data[0]);
            continue;
        }
        used = written.size > 1 ? unescape_one(bytes_after(written, 1), is_blob, &bytes) : 0;
        used += used > 0;
    }
    *out = arena_copy(arena, buffer_bytes(&bytes));
    buffer_free(&bytes);
    return used || FAIL(error, "a string has an unknown escape, at \"%.*s\"", QUOTED(written));
}
