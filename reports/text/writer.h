/* Lines for a terminal or a text file. All text passes through here, and is escaped here. */
#pragma once

#include "reports/format.h"

/* Colour only ever repeats what the words say. Each is its SGR code. */
typedef enum {
    COLOUR_NONE,
    COLOUR_BOLD,
    COLOUR_RED = 31,
    COLOUR_GREEN,
    COLOUR_YELLOW,
    COLOUR_CYAN = 36
} Colour;

typedef struct {
    Destination destination;
    Buffer line; /* the line being put together, not yet escaped */
    Buffer escaped;
    Colour colour; /* of the next line */
    bool started;
} TextWriter;

/* Starts a section, after a blank line. */
PRINTF_LIKE(2) void text_heading(TextWriter *text, const char *format, ...);
/* Ends the line that is in `text->line`. Where it is wrapped, it lines up after `label`. */
void text_end_line(TextWriter *text, const char *label);
/* Adds to that line, and ends it. */
PRINTF_LIKE(3) void text_line(TextWriter *text, const char *label, const char *format, ...);
void text_blank_line(TextWriter *text);
/* Frees the writer's memory. */
MUST_USE bool text_finish(TextWriter *text, Error *error);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}
