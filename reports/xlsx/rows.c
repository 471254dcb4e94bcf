/* A table on a sheet of its own, or on several if it has more rows than one holds. */
#include "reports/xlsx/plan.h"

enum {
    DAYS_TO_1970 = 25569,
    MOST_FROZEN_ROWS = 10
};

typedef struct {
    SheetPlan plan;
    RowCursor row;
    Tab sheet;
    lxw_row_t first_row; /* after the header */
} Listing;

/* Notes are as wide as a page, so a column without content makes up for a narrow table. */
static void set_widths(Tab *sheet, const SheetPlan *plan) {
    size_t total = 0;
    for (lxw_col_t i = 0; i < plan->count; i++) {
        const SheetColumn *column = &plan->columns[i];
        lxw_row_col_options fold = {.hidden = column->is_folded, .level = column->is_folded};
        xlsx_check(
            worksheet_set_column_opt(sheet->cells, i, i, (double)column->width - 0.7, NULL, &fold));
        total += column->is_folded ? 0 : column->width;
        if (total <= PAGE_WIDTH) {
            sheet->last_column = i;
            sheet->width = total;
        }
    }
    if (total + 1 >= PAGE_WIDTH)
        return;
    sheet->last_column = plan->count;
    sheet->width = PAGE_WIDTH;
    xlsx_check(worksheet_set_column(sheet->cells, plan->count, plan->count,
                                    (double)(PAGE_WIDTH - total) - 0.7, NULL));
}

/* It has a line to spare for the filters' buttons. */
static void write_header(Tab *sheet, const SheetPlan *plan) {
    size_t lines = 2;
    for (lxw_col_t i = 0; i < plan->count; i++) {
        const SheetColumn *column = &plan->columns[i];
        if (!column->is_folded)
            lines = max_u64(lines, 1 + lines_of_text(column->header, column->width));
    }
    tab_set_height(sheet, lines);
    for (lxw_col_t i = 0; i < plan->count; i++)
        tab_write_text(
            sheet, i, plan->columns[i].header,
            (Style){.kind = plan->columns[i].is_number ? STYLE_NUMBER_HEADER : STYLE_HEADER});
    sheet->row++;
}

/* A table that is wider than a page repeats its first column on each. */
static void repeat_first_column(Tab *sheet, const SheetPlan *plan) {
    lxw_col_t first = 0;
    while (first + 1 < plan->count && plan->columns[first].is_folded)
        first++;
    xlsx_check(worksheet_repeat_columns(sheet->cells, first, first));
}

static void start_sheet(Listing *listing, Book *book, const char *heading, const Notes *notes) {
    const Table *table = listing->row.table;
    const SheetPlan *plan = &listing->plan;
    Tab *sheet = &listing->sheet;
    *sheet = tab_add(book, table->tab ? table->tab : table->name);
    set_widths(sheet, plan);
    tab_set_up_printing(sheet, heading, plan->has_times ? "Times are in UTC" : "", plan->fits);
    FOR_EACH (note, *notes)
        tab_write_across(sheet, *note);
    lxw_row_t header = sheet->row;
    write_header(sheet, plan);
    listing->first_row = sheet->row;
    if (header < MOST_FROZEN_ROWS)
        worksheet_freeze_panes(sheet->cells, header + 1, 0);
    xlsx_check(worksheet_repeat_rows(sheet->cells, header, header));
    if (!plan->fits)
        repeat_first_column(sheet, plan);
    /* A filter would change the sums. */
    size_t last = min_size(header + 1 + table->row_count - listing->row.next, SHEET_ROWS - 1);
    if (!plan->has_formulas && plan->count)
        xlsx_check(worksheet_autofilter(sheet->cells, header, 0, (lxw_row_t)last, plan->count - 1));
}

static void write_number(Tab *sheet, lxw_col_t at, double number, Style style) {
    xlsx_check(worksheet_write_number(sheet->cells, sheet->row, at, number,
                                      book_format(sheet->book, style)));
}

/* The piece of the amount that the column holds. */
static const char *piece_of(const SheetPlan *plan, Piece piece, Figures figures, Arena *arena) {
    if (piece == PIECE_VALUE)
        return figures.text;
    int zeros = (int)(plan->decimals - figures.decimals);
    const char *padded =
        arena_printf(arena, "%s%s%.*d", figures.text, figures.decimals ? "" : ".", zeros, 0);
    size_t first = strlen(padded) - plan->last_digits;
    return piece == PIECE_LAST_DIGITS ? padded + first
                                      : arena_printf(arena, "%.*s", (int)first, padded);
}

static Style style_of_piece(const SheetPlan *plan, const SheetColumn *column, Figures figures) {
    if (column->piece == PIECE_FIRST_DIGITS)
        return (Style){STYLE_FIRST_DIGITS, .digits = plan->decimals - plan->last_digits};
    if (column->piece == PIECE_LAST_DIGITS)
        return (Style){STYLE_LAST_DIGITS, .digits = plan->last_digits};
    return amount_style(column, figures);
}

static void write_amount(Listing *listing, lxw_col_t at, Cell cell, Style text) {
    const SheetPlan *plan = &listing->plan;
    const SheetColumn *column = &plan->columns[at];
    Tab *sheet = &listing->sheet;
    Arena *arena = &listing->row.arena;
    Figures figures = figures_of(cell, arena);
    if (column->piece == PIECE_BASE_UNITS || !*figures.text) {
        text.kind = STYLE_BASE_UNITS;
        tab_write_text(sheet, at, column->piece ? cell_for_sheets(cell, arena) : "", text);
        return;
    }
    double number = strtod(piece_of(plan, column->piece, figures, arena), NULL);
    Style style = style_of_piece(plan, column, figures);
    style.tone = text.tone;
    style.is_sum = text.is_sum;
    if (cell.derived && plan->has_formulas)
        xlsx_check(worksheet_write_formula_num(
            sheet->cells, sheet->row, at,
            formula_for(plan, column, cell, sheet->row, listing->first_row),
            book_format(sheet->book, style), number));
    else
        write_number(sheet, at, number, style);
}

static const char *text_of(const SheetColumn *column, Cell cell, Arena *arena) {
    return column->piece == PIECE_NAME && cell.name ? cell.name : cell_for_sheets(cell, arena);
}

static size_t lines_of_row(Listing *listing, bool is_sum) {
    size_t lines = 1;
    for (lxw_col_t at = 0; at < listing->plan.count; at++) {
        const SheetColumn *column = &listing->plan.columns[at];
        Cell cell = listing->row.cells[column->source];
        bool is_number = cell.kind == CELL_TIME || cell.kind == CELL_NUMBER ||
                         (cell.kind == CELL_AMOUNT && column->piece != PIECE_BASE_UNITS);
        if (cell.kind && !is_number && !column->is_folded)
            lines = max_u64(lines, lines_of_text(text_of(column, cell, &listing->row.arena),
                                                 column->width - (is_sum ? column->width / 8 : 0)));
    }
    return lines;
}

static void write_cell(Listing *listing, lxw_col_t at, bool is_sum) {
    const SheetColumn *column = &listing->plan.columns[at];
    Tab *sheet = &listing->sheet;
    Cell cell = listing->row.cells[column->source];
    Style style = {STYLE_TEXT, cell.tone, .is_sum = is_sum};
    if (column->piece == PIECE_UNIT) {
        tab_write_text(sheet, at, cell.token && cell.token->symbol ? cell.token->symbol : "",
                       style);
        return;
    }
    if (cell.kind == CELL_AMOUNT) {
        write_amount(listing, at, cell, style);
        return;
    }
    const char *text = text_of(column, cell, &listing->row.arena);
    if (column->piece == PIECE_BASE_UNITS || column->piece == PIECE_LAST_DIGITS) {
        tab_write_text(sheet, at, "", style);
    } else if (cell.kind == CELL_TIME) {
        style.kind = STYLE_TIME;
        write_number(sheet, at,
                     DAYS_TO_1970 + (double)(cell.number - cell.number % SECOND) / (double)DAY,
                     style);
    } else if (cell.kind == CELL_NUMBER && strlen(text) <= EXACT_DIGITS) {
        style.kind = STYLE_COUNT;
        write_number(sheet, at, (double)cell.number, style);
    } else {
        tab_write_text(sheet, at, text, style);
    }
}

Tab write_table_sheets(Book *book, const Table *table, const char *heading, const Notes *notes,
                       const char **first_name) {
    Listing listing = {plan_sheet(table, book->is_workpaper), .row.table = table};
    for (; next_row(&listing.row); listing.sheet.row++) {
        if (!listing.sheet.cells) {
            start_sheet(&listing, book, heading, notes);
            *first_name = listing.sheet.name;
        } else if (listing.sheet.row == SHEET_ROWS) {
            start_sheet(&listing, book, heading, &(Notes){0});
        }
        bool is_sum = row_is_sum(&listing.row);
        tab_set_height(&listing.sheet, lines_of_row(&listing, is_sum));
        for (lxw_col_t at = 0; at < listing.plan.count; at++)
            write_cell(&listing, at, is_sum);
    }
    return listing.sheet;
}
