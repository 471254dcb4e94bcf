/* A text report, cut to what one reads in a terminal. It is made of sections, each of items: an
 * entry, a row, or a line outside any entry. An item is made of passages, which are never parted.
 */
#pragma once

#include "decoders/base/base.h"

enum {
    BRIEF_LINES = 120,
    BRIEF_WIDTH = 200, /* in bytes, and so in characters too */
};

/* What the line that tells of a cut ends with. */
#define BRIEF_HINT "--all shows everything."

typedef struct Brief Brief;
typedef LIST(const char *) Titles;

/* It starts in the summary, a section without a heading that is served first. */
Brief *brief_new(void);
/* Its passages up to the first item are its heading. An aside is shown only whole, and only if
 * nothing else needs the room. */
void brief_section(Brief *brief, const char *title, bool is_aside);
/* False if there can be no room for it, so that it is only counted. */
bool brief_item(Brief *brief);
/* Whole lines, as they are to be written. */
void brief_passage(Brief *brief, Bytes lines);

size_t brief_lines(const Brief *brief);
/* Writes at most `room` lines: the first item of each section, then the second, and so on. Each
 * section says how many it has left out. Gives the titles of those that are left out whole. */
Titles brief_write(Brief *brief, size_t room, FILE *stream);

size_t count_lines(Bytes lines);
