#include "decoders/value/text.h"

static void append_quoted(Buffer *command, const char *word) {
    Bytes text = bytes_of_text(word);
    bool is_plain = text.size > 0;
    for (const char *c = word; *c; c++)
        is_plain &= is_letter(*c) || is_digit(*c) || strchr("_-./:,+@", *c) ||
                    (*c == '=' && c > word); /* zsh expands one that comes first */
    if (is_plain) {
        buffer_append(command, text);
        return;
    }
    bool escapes = !text_is_displayable(text);
    buffer_printf(command, escapes ? "$'" : "'");
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = text.data[i];
        if (escapes && (c < ' ' || c > '~' || c == '\'' || c == '\\'))
            buffer_printf(command, "\\%03o", c);
        else
            buffer_append(command, c == '\'' ? BYTES("'\\''") : bytes_of(&c, 1));
    }
    buffer_append_byte(command, '\'');
}

void shell_append_word(Buffer *command, const char *word) {
    buffer_printf(command, "%s", command->size ? " " : "");
    append_quoted(command, word);
}

void shell_append_option(Buffer *command, const char *name, const char *value) {
    buffer_printf(command, " %s%c", name, value[0] == '-' ? '=' : ' ');
    append_quoted(command, value);
}

/* What is open at some place in a command. */
typedef enum {
    QUOTE_NONE,
    QUOTE_PLAIN,
    QUOTE_ESCAPING
} Quote;

/* The size of the next piece that no line break may part. */
static size_t take_piece(Bytes rest, Quote *quote) {
    uint32_t character = 0;
    if (*quote == QUOTE_NONE && bytes_start_with(rest, BYTES("$'"))) {
        *quote = QUOTE_ESCAPING;
        return strlen("$'");
    }
    if (rest.data[0] == '\\' && *quote != QUOTE_PLAIN)
        return min_size(rest.size, *quote == QUOTE_NONE ? strlen("\\'") : strlen("\\000"));
    if (rest.data[0] == '\'')
        *quote = *quote == QUOTE_NONE ? QUOTE_PLAIN : QUOTE_NONE;
    return utf8_decode(rest, &character);
}

/* The size of the next word, with its value if it is an option. */
static size_t phrase_size(Bytes rest) {
    bool takes_value = bytes_start_with(rest, BYTES("--"));
    Quote quote = QUOTE_NONE;
    size_t size = 0;
    while (size < rest.size) {
        Bytes next = bytes_after(rest, size);
        if (quote == QUOTE_NONE && next.data[0] == ' ') {
            if (!takes_value || bytes_start_with(next, BYTES(" --")))
                break;
            takes_value = false;
        }
        size += take_piece(next, &quote);
    }
    return size;
}

/* Within a word, the next line cannot be indented, and a quote is closed around the break. */
static void append_phrase(Buffer *out, Bytes phrase, size_t *column, size_t room) {
    static const char *const breaks[] = {
        [QUOTE_NONE] = "\\\n", [QUOTE_PLAIN] = "'\\\n'", [QUOTE_ESCAPING] = "'\\\n$'"};
    for (Quote quote = QUOTE_NONE; phrase.size;) {
        const char *line_break = breaks[quote];
        size_t size = take_piece(phrase, &quote);
        if (*column + size > room) {
            buffer_printf(out, "%s", line_break);
            *column = strlen(strchr(line_break, '\n') + 1);
        }
        buffer_append(out, bytes_of(phrase.data, size));
        *column += size;
        phrase = bytes_after(phrase, size);
    }
}

void shell_fold(Buffer *out, Bytes command, size_t indent, size_t width) {
    size_t room = width - strlen(" \\");
    size_t column = indent;
    for (bool is_first = true; command.size; is_first = false) {
        size_t size = phrase_size(command);
        if (!is_first && column + 1 + size > room) {
            column = indent + 2;
            buffer_printf(out, " \\\n%*s", (int)column, "");
        } else if (!is_first) {
            buffer_append_byte(out, ' ');
            column++;
        }
        append_phrase(out, bytes_of(command.data, size), &column, room);
        command = bytes_after(command, min_size(size + 1, command.size));
    }
}
