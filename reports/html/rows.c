#include "reports/html/html.h"
#include "reports/writers/writers.h"

/* Later rows stand in a <noscript>. The script takes them from there as text, which spares the
 * browser from building them all. */
enum {
    ROWS_AT_FIRST = 200
};

const char *tone_class(Tone tone) {
    static const char *const classes[] = {"plain", "good", "neutral", "wait", "bad"};
    return classes[tone];
}

void html_cell(FILE *stream, Cell cell, Arena *arena) {
    const char *text = cell_for_people(cell, arena);
    if (cell.kind == CELL_STATE)
        fprintf(stream, "<span class=\"badge %s\">%s</span>", tone_class(cell.tone), text);
    else if (cell.kind == CELL_SHARE)
        fprintf(stream, "<meter value=\"%.4f\" aria-hidden=\"true\"></meter> %s", cell.share, text);
    else if (cell.kind == CELL_CODE || cell.kind == CELL_ACCOUNT || cell.kind == CELL_COMMAND)
        markup_between(stream, "<code>", text, "</code>");
    else
        markup_text(stream, text);
}

static void start_table(FILE *stream, const Table *table, const bool *is_shown) {
    static const char *const classes[] = {"plain", "number", "filter", "filter", "wide", "wide"};
    fputs("<table><thead><tr>", stream);
    for (size_t i = 0; i < table->column_count; i++)
        if (is_shown[i])
            fprintf(stream, "<th scope=\"col\" class=\"%s\">%s", classes[table->columns[i].role],
                    table->columns[i].title);
    fputs("</thead><tbody>\n", stream);
}

void html_rows(FILE *stream, const Table *table) {
    RowCursor row = {.table = table};
    bool is_shown[MOST_COLUMNS] = {0};
    while (next_row(&row))
        for (size_t i = 0; i < table->column_count; i++)
            is_shown[i] |= table->columns[i].title && row.cells[i].kind;
    fprintf(stream, "<div class=\"listing\" id=\"%s\">", table->name);
    for (size_t number = 0; next_row(&row); number++) {
        fputs(number == ROWS_AT_FIRST ? "</table><noscript>" : "", stream);
        if (number == 0 || number == ROWS_AT_FIRST)
            start_table(stream, table, is_shown);
        fputs("<tr>", stream);
        for (size_t i = 0; i < table->column_count; i++) {
            if (!is_shown[i])
                continue;
            fputs(table->columns[i].role == ROLE_NUMBER ? "<td class=\"number\">" : "<td>", stream);
            html_cell(stream, row.cells[i], &row.arena);
        }
        fputc('\n', stream);
    }
    fprintf(stream, "</table>%s</div>\n", table->row_count > ROWS_AT_FIRST ? "</noscript>" : "");
}
