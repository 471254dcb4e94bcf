#include "decoders/value/text.h"
#include "reports/html/html.h"
#include "reports/model/form.h"
#include "reports/writers/writers.h"

/* Later rows stand in a <noscript>. The script takes them from there as text, which spares the
 * browser from building them all. */
enum {
    ROWS_AT_FIRST = 200
};

/* In digits. */
enum {
    /* An unlimited approval has some 70, and would take the room of every other column. */
    LONGEST_WORD = 24,
    DECIMALS_IN_LINE = 8, /* any others stand under them, so that five amounts fit side by side */
    USUAL_WIDTH = 9,
    DETAILS_WIDTH = 18,
    PADDING = 2,
    PAPER_WIDTH = 125,
    SCREEN_WIDTH = 150 /* of 1280 pixels */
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
        markup_between(stream, "<b class=\"name\">", cell.name, "</b> ");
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

/* Where the columns cannot stand side by side, amounts must wrap. Otherwise a screen would cut
 * them, and a printer would shrink the whole report. */
static const char *crowding_class(const Table *table, const TableForm *form) {
    size_t width = count_details(table, form) ? DETAILS_WIDTH : 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const ColumnForm *column = &form->columns[i];
        size_t amount = min_size(column->whole, LONGEST_WORD) + column->fraction +
                        (column->keeps_units ? 1 + column->unit_size : 0);
        if (column->title && !is_detail(table, form, i))
            width += PADDING + max_u64(amount, USUAL_WIDTH);
    }
    if (width > SCREEN_WIDTH)
        return "crowds-paper crowds-screen";
    return width > PAPER_WIDTH ? "crowds-paper" : "roomy";
}

static bool has_long_word(const char *text) {
    for (size_t size = 0; *text; text += size + (text[size] != '\0'))
        if ((size = strcspn(text, " ")) > LONGEST_WORD)
            return true;
    return false;
}

static const char *cell_tag(ColumnRole role, Cell cell, Arena *arena) {
    if (role == ROLE_NUMBER)
        return cell.kind == CELL_TEXT && strspn(cell.text, "-0123456789,") > LONGEST_WORD
                   ? "<td class=\"number long\">"
                   : "<td class=\"number\">";
    bool is_prose = cell.kind == CELL_TEXT || cell.kind == CELL_MEMO;
    return is_prose && has_long_word(cell_for_people(cell, arena)) ? "<td class=\"long\">" : "<td>";
}

static void start_table(FILE *stream, const Table *table, const TableForm *form, bool merges) {
    static const char *const classes[] = {"plain",  "number", "filter", "filter",
                                          "filter", "wide",   "wide"};
    fprintf(stream, "<table class=\"%s\"><thead><tr>", crowding_class(table, form));
    for (size_t i = 0; i < table->column_count; i++) {
        if (!form->columns[i].title || (merges && is_detail(table, form, i)))
            continue;
        fprintf(stream, "<th scope=\"col\" class=\"%s\">", classes[table->columns[i].role]);
        markup_text(stream, form->columns[i].title);
    }
    fprintf(stream, "%s</thead><tbody>\n",
            merges ? "<th scope=\"col\" class=\"wide\">Details" : "");
}

static void add_memo_spellings(Buffer *text, Bytes memo, Arena *arena) {
    uint64_t big_endian = 0;
    uint64_t little_endian = 0;
    if (text_is_displayable(memo))
        buffer_printf(text, "|0x%s", hex_text(memo, arena));
    if (memo.size != sizeof big_endian)
        return;
    for (size_t i = 0; i < memo.size; i++) {
        big_endian = big_endian << 8 | memo.data[i];
        little_endian = little_endian << 8 | memo.data[memo.size - 1 - i];
    }
    buffer_printf(text, "|%" PRIu64 "|%" PRIu64, big_endian, little_endian);
}

/* The other ways in which a reader may have a value, for the search to find. */
static void write_spellings(FILE *stream, RowCursor *row, const TableForm *form) {
    Buffer text = {0};
    for (size_t i = 0; i < row->table->column_count; i++) {
        Cell cell = row->cells[i];
        if (form->columns[i].title && cell.kind == CELL_AMOUNT && !cell.is_money)
            buffer_printf(&text, "|%s|%s", row_text(row, i), cell_for_sheets(cell, &row->arena));
        else if (form->columns[i].title && cell.kind == CELL_MEMO)
            add_memo_spellings(&text, cell.memo, &row->arena);
    }
    if (text.size)
        markup_between(stream, "<td hidden>", buffer_text(&text), "");
    buffer_free(&text);
}

static void write_amount(FILE *stream, const char *text) {
    size_t end = strcspn(text, " ");
    size_t first = strcspn(text, ". ") + strlen(".") + DECIMALS_IN_LINE;
    if (first >= end) {
        markup_text(stream, text);
        return;
    }
    fprintf(stream, "%.*s", (int)first, text);
    markup_between(stream, "<small>", text + first, "</small>");
}

/* Whether a warning overrules the row's good news. */
static bool is_alarming(const RowCursor *row) {
    bool has_tone[TONE_BAD + 1] = {0};
    for (size_t i = 0; i < row->table->column_count; i++)
        has_tone[row->cells[i].tone] = true;
    return has_tone[TONE_GOOD] && has_tone[TONE_BAD];
}

static const char *row_tag(const RowCursor *row) {
    if (row_is_sum(row))
        return "<tr class=\"sum\">";
    return is_alarming(row) ? "<tr class=\"alarm\">" : "<tr>";
}

static void write_row(FILE *stream, RowCursor *row, const TableForm *form, bool merges) {
    const Table *table = row->table;
    fputs(row_tag(row), stream);
    for (size_t i = 0; i < table->column_count; i++) {
        if (!form->columns[i].title || (merges && is_detail(table, form, i)))
            continue;
        Cell cell = formed_cell(form, row, i);
        fputs(cell_tag(table->columns[i].role, cell, &row->arena), stream);
        if (cell.link)
            markup_between(stream, "<a href=\"#", cell.link, "\">");
        if (row->cells[i].kind == CELL_AMOUNT)
            write_amount(stream, cell.text);
        else
            html_cell(stream, cell, &row->arena);
        fputs(cell.link ? "</a>" : "", stream);
    }
    fputs(merges ? "<td class=\"details\">" : "", stream);
    for (size_t i = 0; merges && i < table->column_count; i++) {
        if (!is_detail(table, form, i) || !row->cells[i].kind)
            continue;
        fprintf(stream, "<p><b>%s</b> ", table->columns[i].title);
        html_cell(stream, row->cells[i], &row->arena);
        fputc(' ', stream);
    }
}

void html_rows(FILE *stream, const Table *table) {
    /* With blanks for decimals, a short amount would stand to the left of its heading. */
    const Blanks zeros_and_figure_space = {"0", ".", "\xe2\x80\x87", DECIMALS_IN_LINE};
    TableForm form = table_form(table, zeros_and_figure_space);
    bool merges = count_details(table, &form) > 1;
    bool has_sums = false;
    for (RowCursor row = {.table = table}; next_row(&row);)
        has_sums |= row_is_sum(&row);
    /* The script leaves a schedule alone, since sorting would part the sums from their rows. */
    size_t at_first = has_sums ? table->row_count : ROWS_AT_FIRST;
    fprintf(stream, "<div class=\"%s\" id=\"%s\">", has_sums ? "schedule" : "listing", table->name);
    for (RowCursor row = {.table = table}; next_row(&row);) {
        fputs(row.next == at_first + 1 ? "</table><noscript>" : "", stream);
        if (row.next == 1 || row.next == at_first + 1)
            start_table(stream, table, &form, merges);
        write_row(stream, &row, &form, merges);
        if (!has_sums)
            write_spellings(stream, &row, &form);
        fputs("</tr>\n", stream);
    }
    fprintf(stream, "</table>%s</div>\n", table->row_count > at_first ? "</noscript>" : "");
}
