#include "reports/html/html.h"
#include "reports/writers/writers.h"

enum {
    CHART_WIDTH = 1000,
    CHART_HEIGHT = 200
};

void html_tiles(FILE *stream, const Table *table) {
    fputs("<div class=\"tiles\">\n", stream);
    for (RowCursor row = {.table = table}; next_row(&row);) {
        const Cell *link = &row.cells[4];
        fprintf(stream, "<a class=\"tile %s\"", tone_class(row.cells[0].tone));
        if (link->kind)
            markup_between(stream, " href=\"#", link->text, "\"");
        markup_between(stream, "><b>", row_text(&row, 0), "</b>");
        markup_between(stream, "<strong>", row_text(&row, 1), "</strong>");
        markup_between(stream, "<span class=\"money\">", row_text(&row, 2), "</span>");
        markup_between(stream, "<small>", row_text(&row, 3), "</small></a>\n");
    }
    fputs("</div>\n", stream);
}

void html_steps(FILE *stream, const Table *table) {
    fputs("<ol class=\"steps\">\n", stream);
    for (RowCursor row = {.table = table}; next_row(&row);) {
        fprintf(stream, "<li class=\"%s\"><h4>%s</h4>", tone_class(row.cells[1].tone),
                row_text(&row, 0));
        html_cell(stream, row.cells[1], &row.arena);
        markup_between(stream, "<p>", row_text(&row, 2), "</p></li>\n");
    }
    fputs("</ol>\n", stream);
}

void html_curve(FILE *stream, const Table *table) {
    const Cell *points = table->rows;
    uint64_t start = points[0].number;
    uint64_t end = points[2 * (table->row_count - 1)].number;
    fprintf(stream,
            "<figure class=\"chart\"><svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\" "
            "aria-hidden=\"true\"><path d=\"M0 %d",
            CHART_WIDTH, CHART_HEIGHT, CHART_HEIGHT);
    for (const Cell *point = points; point < points + 2 * table->row_count; point += 2)
        fprintf(stream, "H%.1fV%.1f",
                CHART_WIDTH * (double)(point->number - start) / ((double)(end - start) + 1),
                CHART_HEIGHT * (1 - point[1].share));
    fprintf(stream, "H%dV%d\"/></svg><div class=\"ends\"><span>%s</span><span>%s</span></div>",
            CHART_WIDTH, CHART_HEIGHT, time_text(start).text, time_text(end).text);
    markup_between(stream, "<figcaption>", table->caption, "</figcaption></figure>\n");
}
