#include "reports/xlsx/plan.h"

#include "reports/model/form.h"

enum {
    /* One fewer than it keeps, since it takes a difference in the last digit for 0. */
    SUMMED_DIGITS = EXACT_DIGITS - 1,
    MOST_WHOLE_DIGITS = 18,
    MOST_DECIMALS = 30,
    LONGEST_NUMBER = 300,
    PADDING = 2,
    TIME_WIDTH = 17, /* its marks are narrow */
    NARROWEST = 9,
    COMFORTABLE = 20,
    WIDEST = 70,
    MOST_LINES = 20 /* in a row; well below what the tallest holds */
};

/* What is in one of the table's columns. */
typedef struct {
    bool is_used;
    bool has_amounts;
    bool has_money;
    bool has_differences;
    bool needs_base_units;
    size_t text;   /* the longest that can wrap */
    size_t number; /* the longest that cannot */
    size_t base_units;
    size_t name; /* or account without one */
    bool has_names;
    bool has_codes;
    unsigned whole;
    unsigned decimals;
} Contents;

typedef struct {
    Contents columns[MOST_COLUMNS];
    unsigned whole;
    bool has_keys;
    bool is_derived;
    bool has_negative_terms;
    bool lacks_numbers;
} Survey;

Figures figures_of(Cell amount, Arena *arena) {
    const char *text = cell_for_sheets(cell_to_sum(amount), arena);
    const char *digits = text + (*text == '-');
    size_t whole = strcspn(digits, ".");
    if (strlen(text) >= LONGEST_NUMBER)
        return (Figures){.text = ""};
    return (Figures){text, (unsigned)whole,
                     digits[whole] ? (unsigned)strlen(digits + whole + 1) : 0};
}

Style amount_style(const SheetColumn *column, Figures figures) {
    if (figures.whole > MOST_WHOLE_DIGITS)
        return (Style){.kind = STYLE_VAST};
    const char *digits = figures.text + (*figures.text == '-');
    size_t kept = *digits == '0'
                      ? EXACT_DIGITS + (digits[1] ? strspn(digits + 2, "0") : SIZE_MAX / 2)
                      : EXACT_DIGITS - min_size(figures.whole, EXACT_DIGITS);
    return (Style){STYLE_TOKENS,
                   .digits = (unsigned)min_size(min_size(column->decimals, kept), MOST_DECIMALS)};
}

static void note_amount(SheetPlan *plan, Survey *survey, Contents *column, Cell cell,
                        Arena *arena) {
    Figures figures = figures_of(cell, arena);
    column->has_amounts = true;
    column->has_money |= cell.is_money && *figures.text;
    column->has_differences |= cell.derived == DERIVED_DIFFERENCE;
    column->needs_base_units |= !*figures.text;
    column->base_units = max_u64(column->base_units, strlen(cell_for_sheets(cell, arena)));
    survey->is_derived |= cell.derived != DERIVED_NOT;
    survey->lacks_numbers |= !*figures.text;
    survey->has_negative_terms |= cell.amount.is_negative && cell.derived != DERIVED_DIFFERENCE;
    survey->whole = (unsigned)max_u64(survey->whole, figures.whole);
    if (figures.whole > MOST_WHOLE_DIGITS) {
        column->number = max_u64(column->number, strlen("-0.00E+000"));
        return;
    }
    column->whole = (unsigned)max_u64(column->whole, figures.whole);
    column->decimals = (unsigned)max_u64(column->decimals, figures.decimals);
    plan->decimals = (unsigned)max_u64(plan->decimals, figures.decimals);
}

static void note_cell(SheetPlan *plan, Survey *survey, Contents *column, Cell cell, Arena *arena) {
    if (!cell.kind || cell.kind == CELL_TOKENS || cell.kind == CELL_SUMMAND)
        return;
    column->is_used = true;
    if (cell.kind == CELL_AMOUNT) {
        note_amount(plan, survey, column, cell, arena);
        return;
    }
    size_t size = cell.kind == CELL_TIME ? TIME_WIDTH : strlen(cell_for_sheets(cell, arena));
    size_t *longest =
        cell.kind == CELL_TIME || cell.kind == CELL_NUMBER ? &column->number : &column->text;
    *longest = max_u64(*longest, size);
    column->name = max_u64(column->name, cell.name ? strlen(cell.name) : size);
    column->has_names |= cell.name != NULL;
    column->has_codes |= cell.kind == CELL_CODE;
    plan->has_times |= cell.kind == CELL_TIME;
}

static Survey survey_table(SheetPlan *plan, const Table *table) {
    Survey survey = {0};
    for (size_t i = 0; i < table->column_count; i++)
        survey.has_keys |= table->columns[i].key != NULL;
    for (RowCursor row = {.table = table}; next_row(&row);)
        for (size_t i = 0; i < table->column_count; i++)
            if ((survey.has_keys ? table->columns[i].key : table->columns[i].title) &&
                table->columns[i].role != ROLE_NAME)
                note_cell(plan, &survey, &survey.columns[i], row.cells[i], &row.arena);
    return survey;
}

/* Formulas must be exact. So a long amount is two numbers, and each is summed by itself. Where even
 * that would lose a digit, there are no formulas. */
static void plan_formulas(SheetPlan *plan, const Survey *survey, size_t rows) {
    unsigned digits = survey->whole + plan->decimals;
    unsigned last = digits > SUMMED_DIGITS ? digits - SUMMED_DIGITS : 0;
    size_t carried = strlen(lasting_printf("%zu", rows));
    plan->has_formulas = survey->is_derived && !survey->lacks_numbers && rows < SHEET_ROWS / 2 &&
                         survey->whole < SUMMED_DIGITS && last + carried <= EXACT_DIGITS &&
                         !(last && survey->has_negative_terms);
    plan->last_digits = plan->has_formulas ? last : 0;
}

static size_t longest_word(const char *text) {
    size_t longest = 0;
    for (size_t size = 0; *text; text += size + (text[size] != '\0'))
        longest = max_u64(longest, size = strcspn(text, " "));
    return longest;
}

static size_t in_bold(size_t width) {
    return width + (width + 9) / 10;
}

static void add_column(SheetPlan *plan, SheetColumn column, size_t number, size_t text) {
    size_t fixed = max_u64(number, in_bold(longest_word(column.header)));
    size_t wrapped =
        max_u64(min_size(text, plan->is_workpaper ? NARROWEST : COMFORTABLE), text / MOST_LINES);
    column.width = PADDING + max_u64(fixed, min_size(text + text / 8, WIDEST));
    column.least = min_size(column.width, PADDING + max_u64(fixed, wrapped));
    plan->columns[plan->count++] = column;
}

/* With its sign, its commas and its decimal mark. */
static size_t amount_width(const SheetPlan *plan, const Contents *contents, unsigned decimals) {
    size_t width = 1 + contents->whole + contents->whole / 4 + min_size(decimals, MOST_DECIMALS);
    return max_u64(contents->number, plan->has_formulas ? in_bold(width) : width) + 1;
}

static void add_amounts(SheetPlan *plan, SheetColumn column, const Contents *contents,
                        const char *title, bool must_be_exact) {
    bool is_split = plan->last_digits && !contents->has_differences;
    column.is_number = true;
    column.decimals = plan->has_formulas ? plan->decimals : contents->decimals;
    column.piece = is_split ? PIECE_FIRST_DIGITS : PIECE_VALUE;
    add_column(plan, column,
               amount_width(plan, contents, column.decimals - (is_split ? plan->last_digits : 0)),
               contents->text);
    if (is_split) {
        add_column(plan, (SheetColumn){column.source, PIECE_LAST_DIGITS, .header = "(last digits)"},
                   in_bold(plan->last_digits), 0);
    } else if (!plan->has_formulas && !contents->has_money) {
        column.piece = PIECE_BASE_UNITS;
        column.header = lasting_printf("%s (base units)", title);
        column.is_spare |= !must_be_exact && !contents->needs_base_units;
        add_column(plan, column, min_size(contents->base_units, WIDEST / 2) + 1, 0);
    }
}

static void add_columns(SheetPlan *plan, const Table *table, const Survey *survey) {
    /* Headers that go with keys are relied on, and stay as they are. */
    TableForm form = survey->has_keys ? (TableForm){0} : table_form(table, (Blanks){0});
    bool has_titles = false;
    for (size_t i = 0; i < table->column_count; i++)
        has_titles |= table->columns[i].title != NULL;
    for (size_t i = 0; i < table->column_count; i++) {
        const TableColumn *source = &table->columns[i];
        const Contents *contents = &survey->columns[i];
        SheetColumn column = {i, .header = source->title ? source->title : source->key,
                              .is_number = source->role == ROLE_NUMBER,
                              .is_spare = plan->is_workpaper && has_titles && !source->title,
                              .is_hash = source->role == ROLE_DETAIL && contents->has_codes};
        plan->place[i] = plan->count;
        if (contents->has_amounts) {
            const char *title = column.header;
            column.header = form.columns[i].title ? form.columns[i].title : title;
            add_amounts(plan, column, contents, title, survey->is_derived);
            if (form.columns[i].keeps_units)
                add_column(plan, (SheetColumn){i, PIECE_UNIT, .header = "Unit"}, 0,
                           form.columns[i].unit_size);
            continue;
        }
        if (contents->has_names) {
            add_column(plan,
                       (SheetColumn){i, PIECE_NAME, lasting_printf("%s name", column.header),
                                     .is_spare = column.is_spare},
                       0, contents->name);
            column.is_spare = true;
        }
        if (contents->is_used)
            add_column(plan, column, contents->number + column.is_number, contents->text);
    }
}

static size_t width_within(const SheetColumn *column, size_t limit) {
    return max_u64(column->least, min_size(column->width, limit));
}

/* If text wraps at `limit`. */
static size_t total_width(const SheetPlan *plan, size_t limit) {
    size_t total = 0;
    for (size_t i = 0; i < plan->count; i++)
        total += plan->columns[i].is_folded ? 0 : width_within(&plan->columns[i], limit);
    return total;
}

static void fold_spare_columns(SheetPlan *plan, bool are_folded) {
    for (size_t i = 0; i < plan->count; i++)
        plan->columns[i].is_folded = are_folded && plan->columns[i].is_spare;
}

static void fit_to_page(SheetPlan *plan) {
    size_t limit = WIDEST + PADDING;
    fold_spare_columns(plan, plan->is_workpaper || total_width(plan, WIDEST / 2) > PAGE_WIDTH);
    if (plan->is_workpaper && total_width(plan, COMFORTABLE) > PAGE_WIDTH)
        for (size_t i = 0; i < plan->count; i++)
            plan->columns[i].is_folded |= plan->columns[i].is_hash;
    plan->fits = total_width(plan, 0) <= PAGE_WIDTH;
    if (!plan->fits && !plan->is_workpaper)
        fold_spare_columns(plan, false);
    while (plan->fits && total_width(plan, limit) > PAGE_WIDTH)
        limit--;
    for (size_t i = 0; i < plan->count; i++)
        if (!plan->columns[i].is_folded)
            plan->columns[i].width = width_within(&plan->columns[i], limit);
}

SheetPlan plan_sheet(const Table *table, bool is_workpaper) {
    SheetPlan plan = {.is_workpaper = is_workpaper};
    Survey survey = survey_table(&plan, table);
    plan_formulas(&plan, &survey, table->row_count);
    add_columns(&plan, table, &survey);
    fit_to_page(&plan);
    return plan;
}
