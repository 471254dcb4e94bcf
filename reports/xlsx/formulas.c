/* Sums and differences that a spreadsheet works out exactly. ROUND takes away what binary fractions
 * add, and SUBTOTAL passes over the subtotals in its range. */
#include "reports/xlsx/plan.h"

static const char *cell_name(lxw_row_t row, unsigned column) {
    char name[LXW_MAX_CELL_NAME_LENGTH];
    lxw_rowcol_to_cell(name, row, (lxw_col_t)column);
    return lasting_printf("%s", name);
}

static const char *sum_of(lxw_row_t first, lxw_row_t last, unsigned column) {
    return lasting_printf("SUBTOTAL(9,%s:%s)", cell_name(first, column), cell_name(last, column));
}

static const char *difference_of(lxw_row_t row, unsigned from, unsigned less) {
    return lasting_printf("%s-%s", cell_name(row, from), cell_name(row, less));
}

static const char *difference(const SheetPlan *plan, size_t source, lxw_row_t row) {
    unsigned from = plan->place[source - 2];
    unsigned less = plan->place[source - 1];
    if (!plan->last_digits)
        return lasting_printf("=ROUND(%s,%u)", difference_of(row, from, less), plan->decimals);
    return lasting_printf("=(ROUND((%s)*10^%u,0)*10^%u+(%s))/10^%u", difference_of(row, from, less),
                          plan->decimals - plan->last_digits, plan->last_digits,
                          difference_of(row, from + 1, less + 1), plan->decimals);
}

const char *formula_for(const SheetPlan *plan, const SheetColumn *column, Cell cell, lxw_row_t row,
                        lxw_row_t first_row) {
    if (cell.derived == DERIVED_DIFFERENCE)
        return difference(plan, column->source, row);
    lxw_row_t first = cell.derived == DERIVED_SUBTOTAL ? row - cell.summed_rows : first_row;
    unsigned place = plan->place[column->source];
    unsigned decimals = plan->decimals - plan->last_digits;
    const char *sum = sum_of(first, row - 1, place);
    if (column->piece == PIECE_VALUE)
        return lasting_printf("=ROUND(%s,%u)", sum, decimals);
    const char *last_digits = sum_of(first, row - 1, place + 1);
    if (column->piece == PIECE_LAST_DIGITS)
        return lasting_printf("=MOD(%s,10^%u)", last_digits, plan->last_digits);
    return lasting_printf("=ROUND(%s+INT(%s/10^%u)/10^%u,%u)", sum, last_digits, plan->last_digits,
                          decimals, decimals);
}
