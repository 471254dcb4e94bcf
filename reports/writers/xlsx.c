#include "decoders/value/text.h"
#include "reports/writers/writers.h"

#include <xlsxwriter.h>

enum {
    SHEET_ROWS = 1048576,
    CELL_BYTES = 32000,
    WIDEST = 70,
    SHOWN_DECIMALS = 8,
    SUMMARY_WIDTH = 120
};

typedef enum {
    STYLE_TITLE,
    STYLE_HEADING,
    STYLE_HEADER,
    STYLE_NUMBER_HEADER,
    STYLE_LABEL,
    STYLE_PROSE,
    STYLE_TEXT,
    STYLE_BASE_UNITS,
    STYLE_COUNT,
    STYLE_TOKENS,
    STYLE_TIME,
    STYLES
} Style;

typedef struct {
    Presenter presenter;
    FILE *stream;
    lxw_workbook *book; /* NULL once it is closed */
    const char *path;
    lxw_worksheet *summary;
    lxw_row_t row; /* the summary's next */
    lxw_format *styles[STYLES];
} Workbook;

static void check(lxw_error status) {
    Error error;
    if (status == LXW_NO_ERROR)
        return;
    error_set(&error, ERROR_SYSTEM, "cannot write the workbook: %s", lxw_strerror(status));
    heap_abandon(&error);
}

static void *made(void *object) {
    check(object ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
    return object;
}

/* A string cell is never a formula. "_x" is escaped, since _x0041_ would be shown as A. */
static void write_text(const Workbook *book, lxw_worksheet *sheet, lxw_row_t row, lxw_col_t column,
                       const char *text, Style style) {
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
    check(worksheet_write_string(sheet, row, column, buffer_text(&escaped), book->styles[style]));
    buffer_free(&escaped);
}

static void add_to_summary(Workbook *book, const char *label, const char *text, Style style) {
    size_t lines = style == STYLE_PROSE ? strlen(text) / (SUMMARY_WIDTH - 10) + 1 : 1;
    if (book->row >= SHEET_ROWS - 2)
        return; /* the tables still hold it all */
    check(worksheet_set_row(book->summary, book->row,
                            style == STYLE_TITLE ? 24 : 15 * (double)min_size(lines, 25), NULL));
    if (label)
        write_text(book, book->summary, book->row, 0, label, STYLE_LABEL);
    write_text(book, book->summary, book->row++, style == STYLE_PROSE, text, style);
}

static void write_conclusion(Presenter *out, const char *subject, Cell state,
                             const char *sentence) {
    add_to_summary((Workbook *)out, NULL, subject, STYLE_TITLE);
    add_to_summary((Workbook *)out, "Result", state.text, STYLE_PROSE);
    add_to_summary((Workbook *)out, "Conclusion", sentence, STYLE_PROSE);
}

static void write_section(Presenter *out, const char *title) {
    ((Workbook *)out)->row++;
    add_to_summary((Workbook *)out, NULL, title, STYLE_HEADING);
}

static void write_part(Presenter *out, const char *name) {
    (void)name;
    ((Workbook *)out)->row++;
}

static void write_entry(Presenter *out, const char *title, Cell state) {
    add_to_summary(
        (Workbook *)out, NULL,
        lasting_printf("%s%s%s", title, state.kind ? ": " : "", state.kind ? state.text : ""),
        STYLE_LABEL);
}

static void write_line(Presenter *out, const char *label, Cell cell) {
    add_to_summary((Workbook *)out, label, in_words(cell), STYLE_PROSE);
}

/* A table's columns as a sheet has them. One of amounts becomes two: tokens, and exact base units.
 */
typedef struct {
    RowCursor row;
    size_t widths[MOST_COLUMNS];       /* 0 for one that is left out */
    size_t whole_widths[MOST_COLUMNS]; /* of its amounts, before the decimal mark */
    bool has_amounts[MOST_COLUMNS];
} SheetPlan;

static const char *header_of(const TableColumn *column) {
    return column->title ? column->title : column->key;
}

static void plan_sheet(SheetPlan *plan) {
    const Table *table = plan->row.table;
    bool has_keys = false;
    for (size_t i = 0; i < table->column_count; i++)
        has_keys |= table->columns[i].key != NULL;
    while (next_row(&plan->row)) {
        for (size_t i = 0; i < table->column_count; i++) {
            CellKind kind = plan->row.cells[i].kind;
            if (!kind || kind == CELL_TOKENS || kind == CELL_SUMMAND ||
                !(has_keys ? table->columns[i].key : table->columns[i].title))
                continue;
            plan->has_amounts[i] |= kind == CELL_AMOUNT;
            plan->widths[i] = max_u64(
                plan->widths[i], 1 + strlen(cell_for_sheets(plan->row.cells[i], &plan->row.arena)));
            if (kind == CELL_AMOUNT)
                plan->whole_widths[i] =
                    max_u64(plan->whole_widths[i], strcspn(row_text(&plan->row, i), ". "));
        }
    }
}

static lxw_worksheet *start_sheet(Workbook *book, const SheetPlan *plan, size_t part) {
    const Table *table = plan->row.table;
    char *name = (char *)(part ? lasting_printf("%s %zu", table->name, part + 1)
                               : lasting_printf("%s", table->name));
    name[0] = (char)(name[0] - 'a' + 'A');
    lxw_worksheet *sheet = made(workbook_add_worksheet(book->book, name));
    lxw_col_t column = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        for (int exact = 0; plan->widths[i] && exact <= plan->has_amounts[i]; exact++, column++) {
            const char *header =
                lasting_printf("%s%s", header_of(&table->columns[i]), exact ? " (base units)" : "");
            size_t content = plan->has_amounts[i] && !exact
                                 ? plan->whole_widths[i] + 1 + SHOWN_DECIMALS
                                 : plan->widths[i];
            check(worksheet_set_column(
                sheet, column, column,
                (double)min_size(max_u64(content, strlen(header)) + 5, WIDEST), NULL));
            write_text(book, sheet, 0, column, header,
                       plan->has_amounts[i] || table->columns[i].role == ROLE_NUMBER
                           ? STYLE_NUMBER_HEADER
                           : STYLE_HEADER);
        }
    }
    worksheet_freeze_panes(sheet, 1, 0);
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
    check(worksheet_repeat_rows(sheet, 0, 0));
    check(worksheet_autofilter(
        sheet, 0, 0,
        (lxw_row_t)min_size(table->row_count - part * (SHEET_ROWS - 1), SHEET_ROWS - 1),
        column ? column - 1 : 0));
    add_to_summary(book, NULL, lasting_printf("See the sheet \"%s\".", name), STYLE_PROSE);
    return sheet;
}

static double tokens_of(Cell amount, Arena *arena) {
    return strtod(cell_for_sheets(cell_to_sum(amount), arena), NULL);
}

static void write_cell(const Workbook *book, lxw_worksheet *sheet, lxw_row_t row, lxw_col_t column,
                       Cell cell, Arena *arena) {
    enum {
        DAYS_TO_1970 = 25569,
        EXACT_DIGITS = 15,
        LARGEST_DIGITS = 300
    };
    const char *text = cell_for_sheets(cell, arena);
    if (cell.kind == CELL_AMOUNT && cell_to_sum(cell).kind && strlen(text) < LARGEST_DIGITS)
        check(worksheet_write_number(sheet, row, column, tokens_of(cell, arena),
                                     book->styles[STYLE_TOKENS]));
    if (cell.kind == CELL_TIME)
        check(worksheet_write_number(sheet, row, column,
                                     DAYS_TO_1970 +
                                         (double)(cell.number - cell.number % SECOND) / (double)DAY,
                                     book->styles[STYLE_TIME]));
    else if (cell.kind == CELL_NUMBER && strlen(text) <= EXACT_DIGITS)
        check(worksheet_write_number(sheet, row, column, (double)cell.number,
                                     book->styles[STYLE_COUNT]));
    else if (*text)
        write_text(book, sheet, row, (lxw_col_t)(column + (cell.kind == CELL_AMOUNT)), text,
                   cell.kind == CELL_AMOUNT ? STYLE_BASE_UNITS : STYLE_TEXT);
}

static void write_table(Presenter *out, const Table *table) {
    Workbook *book = (Workbook *)out;
    SheetPlan plan = {.row.table = table};
    RowCursor *row = &plan.row;
    lxw_worksheet *sheet = NULL;
    while (table->layout == LAYOUT_TILES && next_row(row))
        add_to_summary(book, row_text(row, 0),
                       lasting_printf("%s%s%s", row_text(row, 1), row->cells[2].kind ? ": " : "",
                                      row_text(row, 2)),
                       STYLE_PROSE);
    if (table->layout != LAYOUT_ROWS)
        return;
    plan_sheet(&plan);
    for (size_t number = 0; next_row(row); number++) {
        sheet =
            number % (SHEET_ROWS - 1) ? sheet : start_sheet(book, &plan, number / (SHEET_ROWS - 1));
        for (size_t i = 0, column = 0; i < table->column_count;
             column += (plan.widths[i] > 0) + (size_t)plan.has_amounts[i], i++)
            if (plan.widths[i])
                write_cell(book, sheet, (lxw_row_t)(number % (SHEET_ROWS - 1) + 1),
                           (lxw_col_t)column, row->cells[i], &row->arena);
    }
}

static void finish(Presenter *out) {
    Workbook *book = (Workbook *)out;
    lxw_workbook *closing = book->book;
    InputFile file = {.location = book->path};
    Input checked;
    Input copied;
    Error error;
    book->book = NULL;
    check(workbook_close(closing));
    if (!input_file_read(&file, -1, false, &checked, &error) || !xlsx_is_whole(&checked, &error) ||
        !input_file_read(&file, -1, false, &copied, &error) ||
        !input_drain(&copied, book->stream, &error))
        heap_abandon(&error);
    input_close(&checked);
    input_close(&copied);
}

static void make_styles(Workbook *book) {
    lxw_format **styles = book->styles;
    for (Style style = 0; style < STYLES; style++) {
        styles[style] = made(workbook_add_format(book->book));
        format_set_align(styles[style], LXW_ALIGN_VERTICAL_TOP);
        if (style <= STYLE_LABEL)
            format_set_bold(styles[style]);
    }
    format_set_font_size(styles[STYLE_TITLE], 15);
    format_set_font_size(styles[STYLE_HEADING], 12);
    format_set_font_color(styles[STYLE_HEADING], 0x1f4e79);
    format_set_bg_color(styles[STYLE_HEADER], 0xdde6f0);
    format_set_bg_color(styles[STYLE_NUMBER_HEADER], 0xdde6f0);
    format_set_font_color(styles[STYLE_BASE_UNITS], 0x556072);
    format_set_num_format(styles[STYLE_BASE_UNITS], "@");
    format_set_align(styles[STYLE_TIME], LXW_ALIGN_LEFT);
    /* The indent clears a filter's button, and the text in the next column. */
    const Style numeric[] = {STYLE_NUMBER_HEADER, STYLE_BASE_UNITS, STYLE_COUNT, STYLE_TOKENS};
    for (size_t i = 0; i < COUNT_OF(numeric); i++) {
        format_set_align(styles[numeric[i]], LXW_ALIGN_RIGHT);
        format_set_indent(styles[numeric[i]], 2);
    }
    format_set_text_wrap(styles[STYLE_PROSE]);
    format_set_num_format(styles[STYLE_TEXT], "@");
    format_set_num_format(styles[STYLE_COUNT], "0");
    format_set_num_format(styles[STYLE_TOKENS], lasting_printf("#,##0.%0*d", SHOWN_DECIMALS, 0));
    format_set_num_format(styles[STYLE_TIME], "yyyy-mm-dd hh:mm:ss");
}

static void discard(void *holder) {
    lxw_workbook_free(((Workbook *)holder)->book);
}

Presenter *xlsx_presenter(FILE *stream, uint64_t time) {
    Staged *folder = NULL;
    Error error;
    if (!stage_scratch_folder(&folder, &error))
        heap_abandon(&error);
    Workbook *book = allocate_holder(sizeof *book, discard);
    *book = (Workbook){
        {write_conclusion, write_section, write_entry, write_line, write_table, finish, write_part},
        stream,
        .path = lasting_printf("%s/workbook", folder->temporary)};
    book->book =
        made(workbook_new_opt(book->path, &(lxw_workbook_options){.constant_memory = LXW_TRUE,
                                                                  .tmpdir = folder->temporary}));
    check(workbook_set_properties(book->book,
                                  &(lxw_doc_properties){.created = (time_t)(time / SECOND) + 1}));
    make_styles(book);
    book->summary = made(workbook_add_worksheet(book->book, "Summary"));
    check(worksheet_set_column(book->summary, 0, 0, 14, NULL));
    check(worksheet_set_column(book->summary, 1, 1, SUMMARY_WIDTH, NULL));
    worksheet_gridlines(book->summary, LXW_HIDE_ALL_GRIDLINES);
    worksheet_set_landscape(book->summary);
    worksheet_fit_to_pages(book->summary, 1, 0);
    return &book->presenter;
}
