#include "reports/html/html.h"
#include "reports/model/form.h"
#include "reports/writers/writers.h"

/* Later rows stand in a <noscript>. The script takes them from there as text, which spares the
 * browser from building them all. */
enum {
    ROWS_AT_FIRST = 200
};

/* An unlimited approval has some 70 digits, and would take the room of every other column. */
enum {
    LONGEST_WHOLE_PART = 24
};

const char *tone_class(Tone tone) {
    static const char *const classes[] = {"plain", "good", "neutral", "wait", "bad"};
    return classes[tone];
}

void html_cell(FILE *stream, Cell cell, Arena *arena) {
    const char *text = cell_for_people(cell, arena);
    if (cell.kind == CELL_STATE)
        fprintf(stream, "<span class=\"badge %s\">%s</span>", tone_class(cell.tone), text);
    else if (cell.kind == CELL_TIME) /* a line may break after the date, but not within it */
        fprintf(stream, "<time>%.*s</time>%s", (int)strcspn(text, " "), text,
                text + strcspn(text, " "));
    else if (cell.kind == CELL_SHARE)
        fprintf(stream, "<meter value=\"%.4f\" aria-hidden=\"true\"></meter> %s", cell.share, text);
    else if (cell.kind == CELL_ACCOUNT && cell.name) {
        markup_between(stream, "<b>", cell.name, "</b> ");
        markup_between(stream, "<code>", account_text(&cell.account).text, "</code>");
    } else if (cell.kind == CELL_CODE || cell.kind == CELL_ACCOUNT || cell.kind == CELL_COMMAND)
        markup_between(stream, "<code>", text, "</code>");
    else
        markup_text(stream, text);
}

/* Accounts and hashes side by side would each be a narrow tower, so they share one column. */
static bool is_detail(const Table *table, const TableForm *form, size_t column) {
    return form->columns[column].title && table->columns[column].role >= ROLE_WIDE;
}

static size_t count_details(const Table *table, const TableForm *form) {
    size_t count = 0;
    for (size_t i = 0; i < table->column_count; i++)
        count += is_detail(table, form, i);
    return count;
}

static void start_table(FILE *stream, const Table *table, const TableForm *form, bool merges) {
    static const char *const classes[] = {"plain",  "number", "filter", "filter",
                                          "filter", "wide",   "wide"};
    fputs("<table><thead><tr>", stream);
    for (size_t i = 0; i < table->column_count; i++) {
        if (!form->columns[i].title || (merges && is_detail(table, form, i)))
            continue;
        fprintf(stream, "<th scope=\"col\" class=\"%s\">", classes[table->columns[i].role]);
        markup_text(stream, form->columns[i].title);
    }
    fprintf(stream, "%s</thead><tbody>\n",
            merges ? "<th scope=\"col\" class=\"wide\">Details" : "");
}

static void write_row(FILE *stream, RowCursor *row, const TableForm *form, bool merges) {
    const Table *table = row->table;
    fputs("<tr>", stream);
    for (size_t i = 0; i < table->column_count; i++) {
        if (!form->columns[i].title || (merges && is_detail(table, form, i)))
            continue;
        Cell cell = formed_cell(form, row, i);
        bool is_long =
            cell.kind == CELL_TEXT && strspn(cell.text, "-0123456789,") > LONGEST_WHOLE_PART;
        fputs(table->columns[i].role != ROLE_NUMBER ? "<td>"
              : is_long                             ? "<td class=\"number long\">"
                                                    : "<td class=\"number\">",
              stream);
        html_cell(stream, cell, &row->arena);
    }
    fputs(merges ? "<td class=\"details\">" : "", stream);
    for (size_t i = 0; merges && i < table->column_count; i++) {
        if (!is_detail(table, form, i) || !row->cells[i].kind)
            continue;
        fprintf(stream, "<p><b>%s</b> ", table->columns[i].title);
        html_cell(stream, row->cells[i], &row->arena);
        fputc(' ', stream);
    }
    fputc('\n', stream);
}

void html_rows(FILE *stream, const Table *table) {
    const Blanks figure_and_punctuation_space = {"\xe2\x80\x87", "\xe2\x80\x88"};
    TableForm form = table_form(table, figure_and_punctuation_space);
    bool merges = count_details(table, &form) > 1;
    fprintf(stream, "<div class=\"listing\" id=\"%s\">", table->name);
    for (RowCursor row = {.table = table}; next_row(&row);) {
        fputs(row.next == ROWS_AT_FIRST + 1 ? "</table><noscript>" : "", stream);
        if (row.next == 1 || row.next == ROWS_AT_FIRST + 1)
            start_table(stream, table, &form, merges);
        write_row(stream, &row, &form, merges);
    }
    fprintf(stream, "</table>%s</div>\n", table->row_count > ROWS_AT_FIRST ? "</noscript>" : "");
}
