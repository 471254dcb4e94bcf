#include "reports/xlsx/tab.h"

#include "decoders/value/text.h"

#include <strings.h>

enum {
    CELL_BYTES = 32000,
    NAME_BYTES = 26,    /* of 31, which leaves room for a number */
    MARGIN_BYTES = 150, /* of 255 */
    PAPER_A4 = 9,
    LINE_HEIGHT = 12, /* in points */
    TALLEST_ROW = 409
};

static bool is_taken(const Book *book, const char *name) {
    const lxw_worksheet *sheet = NULL;
    STAILQ_FOREACH(sheet, book->file->worksheets, list_pointers) {
        if (strcasecmp(sheet->name, name) == 0)
            return true;
    }
    return false;
}

Tab tab_add(Book *book, const char *name) {
    char plain[NAME_BYTES + 1] = {0};
    for (size_t i = 0; i < NAME_BYTES && name[i]; i++)
        plain[i] =
            (char)(is_letter(name[i]) || is_digit(name[i]) || name[i] == ' ' ? name[i] : '-');
    if (plain[0] >= 'a')
        plain[0] = (char)(plain[0] - 'a' + 'A');
    name = lasting_printf("%s", plain);
    for (size_t number = 2; is_taken(book, name); number++)
        name = lasting_printf("%s %zu", plain, number);
    return (Tab){book, xlsx_made(workbook_add_worksheet(book->file, name)), .name = name,
                 .width = PAGE_WIDTH};
}

/* There & starts a code. Naming the font ends one, so that no text can become a part of it. */
static const char *for_margin(const char *text) {
    static const char font[] = "&\"Arial,Regular\"";
    Buffer escaped = {0};
    Buffer coded = {0};
    text_append_escaped(&escaped, bytes_of_text(text));
    buffer_printf(&coded, "&10%s", font);
    Bytes rest = buffer_bytes(&escaped);
    while (rest.size && coded.size < MARGIN_BYTES) {
        uint32_t character = 0;
        size_t size = utf8_decode(rest, &character);
        buffer_append(&coded, bytes_of(rest.data, size));
        if (character == '&')
            buffer_printf(&coded, "&%s", font);
        rest = bytes_after(rest, size);
    }
    buffer_printf(&coded, "%s", rest.size ? "..." : "");
    buffer_free(&escaped);
    return arena_adopt(lasting(), &coded);
}

void tab_set_up_printing(Tab *sheet, const char *heading, const char *remark, bool fits) {
    lxw_worksheet *cells = sheet->cells;
    worksheet_set_paper(cells, PAPER_A4);
    worksheet_set_landscape(cells);
    worksheet_set_margins(cells, 0.4, 0.4, 0.65, 0.65);
    if (fits)
        worksheet_fit_to_pages(cells, 1, 0);
    xlsx_check(worksheet_set_header(
        cells, lasting_printf("&L%s&R%s", for_margin(heading), for_margin(remark))));
    xlsx_check(worksheet_set_footer(
        cells,
        lasting_printf("&L%s&R%s&P of &N", for_margin(sheet->book->subject), for_margin("Page "))));
}

/* A string cell is never a formula. "_x" is escaped, since _x0041_ would be shown as A. */
void tab_write_text(Tab *sheet, lxw_col_t column, const char *text, Style style) {
    Buffer escaped = {0};
    for (const char *mark = NULL; (mark = strstr(text, "_x")); text = mark + 1) {
        text_append_escaped(&escaped, bytes_of(text, (size_t)(mark - text)));
        buffer_printf(&escaped, "%s",
                      strspn(mark + 2, "0123456789abcdefABCDEF") == 4 && mark[6] == '_' ? "_x005F_"
                                                                                        : "_");
    }
    text_append_escaped(&escaped, bytes_of_text(text));
    if (escaped.size > CELL_BYTES) {
        escaped.size = utf8_valid_prefix(bytes_of(escaped.data, CELL_BYTES));
        buffer_printf(&escaped, "... (cut; the JSON report has it whole)");
    }
    xlsx_check(worksheet_write_string(sheet->cells, sheet->row, column, buffer_text(&escaped),
                                      book_format(sheet->book, style)));
    buffer_free(&escaped);
}

/* In tenths of a digit, as the wider of the fonts has it. */
static size_t width_of(char letter) {
    if (strchr(" ,.:;-/()'fijlrtI", letter))
        return 6;
    if (strchr("mwMW@%#", letter))
        return 16;
    return letter >= 'A' && letter <= 'Z' ? 12 : 10;
}

size_t lines_of_text(const char *text, size_t width) {
    size_t room = 10 * width - 8;
    size_t lines = 1;
    size_t used = 0;
    size_t word = 0;
    for (; *text; text++) {
        used += width_of(*text);
        word = *text == ' ' ? 0 : word + width_of(*text);
        if (used <= room || !word)
            continue;
        lines++;
        used = word = word < used ? word : width_of(*text);
    }
    return lines;
}

void tab_set_height(Tab *sheet, size_t lines) {
    double height = (double)min_size(lines * LINE_HEIGHT + 2, TALLEST_ROW);
    xlsx_check(worksheet_set_row(sheet->cells, sheet->row, height, NULL));
}

void tab_write_across(Tab *sheet, Note note) {
    const char *text = note.label ? lasting_printf("%s: %s", note.label, note.text) : note.text;
    if (sheet->row >= SHEET_ROWS)
        return;
    /* Larger letters are reckoned as more lines of less room. */
    tab_set_height(sheet, note.style.kind <= STYLE_HEADING
                              ? 2 * lines_of_text(text, sheet->width * 3 / 5)
                              : lines_of_text(text, sheet->width * 9 / 10));
    if (sheet->last_column)
        xlsx_check(worksheet_merge_range(sheet->cells, sheet->row, 0, sheet->row,
                                         sheet->last_column, "",
                                         book_format(sheet->book, note.style)));
    tab_write_text(sheet, 0, text, note.style);
    sheet->row++;
}
