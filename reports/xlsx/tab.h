/* What all sheets share: their looks, their text and how they are printed. */
#pragma once

#include "reports/model/table.h"

#include <xlsxwriter.h>

enum {
    SHEET_ROWS = 1048576,
    /* In digits of 10 points. That many fit across A4 at 90% or more, also where the wider DejaVu
     * Sans stands in for Arial. */
    PAGE_WIDTH = 134
};

typedef enum {
    STYLE_TITLE,
    STYLE_HEADING,
    STYLE_LABEL,
    STYLE_PROSE,
    STYLE_SIGNATURE,
    STYLE_HEADER, /* from here on, they are a table's */
    STYLE_NUMBER_HEADER,
    STYLE_TEXT,
    STYLE_BASE_UNITS,
    STYLE_COUNT,
    STYLE_TOKENS,
    STYLE_VAST,
    STYLE_FIRST_DIGITS,
    STYLE_LAST_DIGITS,
    STYLE_TIME,
} StyleKind;

typedef struct {
    StyleKind kind;
    Tone tone;
    unsigned digits; /* after the decimal mark; or of the last digits */
    bool is_sum;
} Style;

typedef struct {
    Style style;
    lxw_format *format;
} KnownStyle;

typedef struct {
    lxw_workbook *file; /* NULL once it is closed */
    const char *subject;
    bool is_workpaper; /* it is meant for paper, more than for programs */
    LIST(KnownStyle) styles;
} Book;

/* A sheet that is being written. */
typedef struct {
    Book *book;
    lxw_worksheet *cells; /* NULL if there is no sheet yet */
    const char *name;
    lxw_row_t row;         /* the one that is being written */
    lxw_col_t last_column; /* across which a note runs */
    size_t width;          /* of those columns */
} Tab;

/* A heading or a line. */
typedef struct {
    const char *label; /* or NULL */
    const char *text;
    Style style;
} Note;

typedef LIST(Note) Notes;

/* Each ends the report if the library failed. */
void xlsx_check(lxw_error status);
void *xlsx_made(void *object);

void book_set_font(Book *book);
lxw_format *book_format(Book *book, Style style);

/* The name may be any text, and is made valid and unique. */
Tab tab_add(Book *book, const char *name);
/* `heading` and `remark` stand at the top of each page. Unless it `fits`, it runs over several
 * pages across, since shrinking would make it too small to read. */
void tab_set_up_printing(Tab *sheet, const char *heading, const char *remark, bool fits);
void tab_write_text(Tab *sheet, lxw_col_t column, const char *text, Style style);
/* That the text takes where it wraps at `width` digits. It errs on the high side. */
size_t lines_of_text(const char *text, size_t width);
/* Not every spreadsheet fits a row to its text, and none does for merged cells. */
void tab_set_height(Tab *sheet, size_t lines);
/* On a row of its own, across the columns of a table. */
void tab_write_across(Tab *sheet, Note note);
