#include "reports/markup.h"

#include "decoders/value/text.h"

void markup_tags(Markup *markup, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(markup->stream, format, arguments);
    va_end(arguments);
}

void markup_text(Markup *markup, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&markup->pending, format, arguments);
    va_end(arguments);
    /* XML cannot hold control characters at all, so those are spelled out first. */
    text_append_escaped(&markup->escaped, buffer_bytes(&markup->pending));
    for (const char *rest = buffer_text(&markup->escaped); *rest;) {
        size_t plain = strcspn(rest, "<>&\"'");
        fwrite(rest, 1, plain, markup->stream);
        rest += plain;
        if (*rest)
            fprintf(markup->stream, "&#%d;", *rest++);
    }
    markup->pending.size = markup->escaped.size = 0;
}

bool markup_finish(Markup *markup, Error *error) {
    bool failed = markup->pending.failed || markup->escaped.failed;
    buffer_free(&markup->pending);
    buffer_free(&markup->escaped);
    return !failed || FAIL_MEMORY(error);
}
