/* Writing XML and HTML. Whatever comes from a user or a ledger goes through markup_text. */
#include "decoders/value/text.h"
#include "reports/writers/writers.h"

void markup_text(FILE *stream, const char *text) {
    /* XML cannot hold control characters at all, so those are spelled out first. */
    Buffer escaped = {0};
    text_append_escaped(&escaped, bytes_of_text(text));
    for (const char *rest = buffer_text(&escaped); *rest;) {
        size_t plain = strcspn(rest, "<>&\"'");
        fwrite(rest, 1, plain, stream);
        rest += plain;
        if (*rest)
            fprintf(stream, "&#%d;", *rest++);
    }
    buffer_free(&escaped);
}

void markup_between(FILE *stream, const char *before, const char *text, const char *after) {
    fputs(before, stream);
    markup_text(stream, text);
    fputs(after, stream);
}
