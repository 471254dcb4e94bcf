#include "decoders/value/text.h"
#include "reports/html/html.h"
#include "reports/writers/writers.h"

/* From report.css and report.js, by the build. */
extern const unsigned char report_css[];
extern const unsigned char report_js[];

typedef struct {
    Presenter presenter;
    FILE *stream;
    bool in_entry;
    bool starts_part; /* with the next section */
} WebPage;

static FILE *leave_entry(Presenter *out) {
    WebPage *page = (WebPage *)out;
    fputs(page->in_entry ? "</article>\n" : "", page->stream);
    page->in_entry = false;
    return page->stream;
}

/* For the margin of each printed page. Every character is a CSS escape, so none can end the style.
 */
static void write_subject_as_style(FILE *stream, const char *subject) {
    Buffer escaped = {0};
    text_append_escaped(&escaped, bytes_of_text(subject));
    fputs("@page { @bottom-left { content: \"", stream);
    for (Bytes rest = buffer_bytes(&escaped); rest.size;) {
        uint32_t character = 0;
        rest = bytes_after(rest, utf8_decode(rest, &character));
        fprintf(stream, "\\%06" PRIx32, character);
    }
    fputs("\"; } }\n", stream);
    buffer_free(&escaped);
}

static void write_conclusion(Presenter *out, const char *subject, Cell state,
                             const char *sentence) {
    FILE *stream = leave_entry(out);
    fputs("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
          "'unsafe-inline'; script-src 'unsafe-inline'\">\n",
          stream);
    markup_between(stream, "<title>", subject, "</title>\n");
    fprintf(stream, "<style>\n%s", (const char *)report_css);
    write_subject_as_style(stream, subject);
    fputs("</style></head><body><main>\n", stream);
    markup_between(stream, "<section><p class=\"brand\"><span>", subject, "</span> ");
    html_cell(stream, state, lasting());
    markup_between(stream, state.tone == TONE_BAD ? "</p>\n<h1 class=\"bad\">" : "</p>\n<h1>",
                   sentence, "</h1>\n");
}

static void write_section(Presenter *out, const char *title) {
    FILE *stream = leave_entry(out);
    WebPage *page = (WebPage *)out;
    fprintf(stream, "</section>\n<section%s id=\"", page->starts_part ? " class=\"part\"" : "");
    page->starts_part = false;
    for (const char *letter = title; is_letter(*letter) || *letter == ' '; letter++)
        fputc(*letter == ' ' ? '-' : to_lower((uint8_t)*letter), stream);
    markup_between(stream, "\"><h2>", title, "</h2>\n");
}

static void write_part(Presenter *out, const char *name) {
    (void)name;
    ((WebPage *)out)->starts_part = true;
}

static void write_entry(Presenter *out, const char *title, Cell state) {
    FILE *stream = leave_entry(out);
    fputs("<article class=\"card\"", stream);
    if (state.link)
        markup_between(stream, " id=\"", state.link, "\"");
    markup_between(stream, "><h3>", title, " ");
    html_cell(stream, state, lasting());
    fputs("</h3>\n", stream);
    ((WebPage *)out)->in_entry = true;
}

static const char *line_class(const char *label, Cell cell) {
    if (cell.kind == CELL_COMMAND)
        return "command";
    if (cell.kind == CELL_SIGNATURE)
        return "fact signature";
    return label ? "fact" : "line";
}

static void write_line(Presenter *out, const char *label, Cell cell) {
    FILE *stream = ((WebPage *)out)->stream;
    fprintf(stream, "<p class=\"%s %s\">", line_class(label, cell), tone_class(cell.tone));
    if (label)
        markup_between(stream, "<b>", label, "</b> ");
    fputs("<span>", stream);
    html_cell(stream, cell, lasting());
    fputs("</span></p>\n", stream);
}

static void write_table(Presenter *out, const Table *table) {
    static void (*const layouts[])(FILE *, const Table *) = {[LAYOUT_ROWS] = html_rows,
                                                             [LAYOUT_TILES] = html_tiles,
                                                             [LAYOUT_STEPS] = html_steps,
                                                             [LAYOUT_CURVE] = html_curve};
    if (table->row_count)
        layouts[table->layout](((WebPage *)out)->stream, table);
}

static void finish(Presenter *out) {
    fprintf(leave_entry(out), "</section></main>\n<script>\n%s</script>\n</body></html>\n",
            (const char *)report_js);
}

Presenter *html_presenter(FILE *stream) {
    WebPage *page = allocate(1, sizeof *page);
    *page = (WebPage){{write_conclusion, write_section, write_entry, write_line, write_table,
                       finish, .part = write_part},
                      .stream = stream};
    return &page->presenter;
}
