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
