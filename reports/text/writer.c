#include "reports/text/writer.h"

#include "decoders/value/text.h"

/* Breaks at a space where it can, so that an id or a hash can be copied whole. */
static size_t fitting_prefix(Bytes text, size_t columns) {
    size_t last_space = 0;
    size_t used = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == ' ')
            last_space = i;
        /* From U+3000 up, where the lead byte is e3 or more, most characters are two cells wide. */
        used += (size_t)((text.data[i] & 0xc0) != 0x80) + (text.data[i] >= 0xe3);
        if (used > columns && i)
            return last_space ? last_space : i;
    }
    return text.size;
}

void text_end_line(TextWriter *text, const char *label) {
    FILE *stream = text->destination.stream;
    size_t indent = strlen(label);
    size_t columns =
        text->destination.width > indent + 1 ? text->destination.width - indent : SIZE_MAX;
    text->escaped.size = 0;
    text_append_escaped(&text->escaped, buffer_bytes(&text->line));
    Bytes rest = buffer_bytes(&text->escaped);
    do {
        size_t size = fitting_prefix(rest, columns);
        bool is_coloured = text->colour && text->destination.has_colour;
        if (is_coloured)
            fprintf(stream, "\x1b[1;%dm", text->colour);
        fprintf(stream, "%*s%.*s%s\n", (int)indent, label, (int)size,
                size ? (const char *)rest.data : "", is_coloured ? "\x1b[0m" : "");
        rest = bytes_after(rest, size + (size < rest.size && rest.data[size] == ' '));
        label = "";
    } while (rest.size);
    text->line.size = 0;
    text->colour = COLOUR_NONE;
    text->started = true;
}

void text_line(TextWriter *text, const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text->line, format, arguments);
    va_end(arguments);
    text_end_line(text, label);
}

void text_blank_line(TextWriter *text) {
    if (text->started)
        fputc('\n', text->destination.stream);
}

void text_heading(TextWriter *text, const char *format, ...) {
    text_blank_line(text);
    if (!text->colour)
        text->colour = COLOUR_BOLD;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text->line, format, arguments);
    va_end(arguments);
    text_end_line(text, "");
}

bool text_finish(TextWriter *text, Error *error) {
    bool failed = text->line.failed || text->escaped.failed;
    buffer_free(&text->line);
    buffer_free(&text->escaped);
    return !failed || FAIL_MEMORY(error);
}
