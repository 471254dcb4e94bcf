#include "reports/text_writer.h"

#include "decoders/text.h"

/* Breaks only at spaces, so that an id or a hash can always be copied whole. */
static size_t fitting_prefix(Bytes text, size_t columns) {
    size_t last_space = 0;
    size_t used = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == ' ')
            last_space = i;
        used += (text.data[i] & 0xc0) != 0x80;
        if (used > columns && last_space)
            return last_space;
    }
    return text.size;
}

void text_end_line(TextWriter *text, const char *label) {
    FILE *stream = text->destination.stream;
    size_t indent = strlen(label);
    size_t columns = text->destination.width > indent ? text->destination.width - indent : SIZE_MAX;
    text->escaped.size = 0;
    text_append_escaped(&text->escaped, buffer_bytes(&text->line));
    Bytes rest = buffer_bytes(&text->escaped);
    do {
        size_t size = fitting_prefix(rest, columns);
        fprintf(stream, "%*s%.*s\n", (int)indent, label, (int)size,
                size ? (const char *)rest.data : "");
        rest = bytes_after(rest, min_size(size + 1, rest.size));
        label = "";
    } while (rest.size);
    text->line.size = 0;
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
