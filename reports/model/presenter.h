/* How a result is shown to people. A view calls these in order; each format supplies them. */
#pragma once

#include "reports/model/table.h"

typedef struct Presenter Presenter;
struct Presenter {
    /* First, and once. */
    void (*conclusion)(Presenter *out, const char *subject, Cell state, const char *sentence);
    void (*section)(Presenter *out, const char *title);
    /* One of several things in a section. What follows belongs to it, up to the next of either. */
    void (*entry)(Presenter *out, const char *title, Cell state);
    /* `label` may be NULL. */
    void (*line)(Presenter *out, const char *label, Cell cell);
    void (*table)(Presenter *out, const Table *table);
    void (*finish)(Presenter *out); /* may be NULL */
    /* Only a document, which is a page or a workbook, has this. What follows starts on a new page.
     * The name is short enough for a sheet's tab. */
    void (*part)(Presenter *out, const char *name);
    /* Only a brief has this: a section that needs nobody, and is the first to be left out. */
    void (*aside)(Presenter *out, const char *title);
};

/* A brief shows only the first few of each section, and counts the rest. */
static inline bool is_brief(const Presenter *out) {
    return out->aside != NULL;
}

static inline void start_aside(Presenter *out, const char *title) {
    (is_brief(out) ? out->aside : out->section)(out, title);
}

/* A document is filed and printed, so it also holds what is too long for a terminal. */
static inline bool is_document(const Presenter *out) {
    return out->part != NULL;
}

static inline void start_part(Presenter *out, const char *name) {
    if (is_document(out))
        out->part(out, name);
}

#define SECTION(out, ...) (out)->section(out, lasting_printf(__VA_ARGS__))
#define SAY(out, label, ...) (out)->line(out, label, cell_text(lasting_printf(__VA_ARGS__)))
#define WARN(out, label, tone_, ...)                                                               \
    (out)->line(out, label, (Cell){CELL_TEXT, tone_, .text = lasting_printf(__VA_ARGS__)})

/* Shows nothing for an empty cell. */
static inline void show(Presenter *out, const char *label, Cell cell) {
    if (cell.kind)
        out->line(out, label, cell);
}

static inline const char *in_words(Cell cell) {
    return cell_for_people(cell, lasting());
}
