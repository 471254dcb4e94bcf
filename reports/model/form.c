#include "reports/model/form.h"

typedef struct {
    Bytes number;
    size_t fraction;
    const char *unit;
} AmountParts;

static AmountParts parts_of(RowCursor *row, size_t column) {
    const char *text = row_text(row, column);
    size_t size = strcspn(text, " ");
    return (AmountParts){bytes_of(text, size), size - strcspn(text, ". "),
                         text + size + (text[size] != '\0')};
}

static void note_amount(ColumnForm *column, AmountParts parts) {
    column->unit = column->unit ? column->unit : lasting_printf("%s", parts.unit);
    column->keeps_units |= strcmp(column->unit, parts.unit) != 0;
    column->whole = max_u64(column->whole, parts.number.size - parts.fraction);
    column->fraction = max_u64(column->fraction, parts.fraction);
    column->unit_size = max_u64(column->unit_size, strlen(parts.unit));
}

TableForm table_form(const Table *table, Blanks blanks) {
    TableForm form = {.blanks = blanks};
    bool names_tokens = false;
    bool are_in_tokens = true;
    for (RowCursor row = {.table = table}; next_row(&row);) {
        for (size_t i = 0; i < table->column_count; i++) {
            Cell cell = row.cells[i];
            if (!table->columns[i].title || !cell.kind)
                continue;
            form.columns[i].title = table->columns[i].title;
            if (cell.kind != CELL_AMOUNT)
                continue;
            note_amount(&form.columns[i], parts_of(&row, i));
            are_in_tokens &= cell.token && cell.token->has_decimals;
        }
    }
    for (size_t i = 0; i < table->column_count; i++)
        names_tokens |= table->columns[i].role == ROLE_TOKEN;
    for (size_t i = 0; i < table->column_count; i++) {
        ColumnForm *column = &form.columns[i];
        if (blanks.most_decimals)
            column->fraction = min_size(column->fraction, strlen(".") + blanks.most_decimals);
        column->keeps_units |= table->layout != LAYOUT_ROWS;
        if (names_tokens && are_in_tokens)
            column->keeps_units = false;
        else if (column->unit && !column->keeps_units)
            column->title = lasting_printf("%s (%s)", column->title, column->unit);
    }
    return form;
}

Cell formed_cell(const TableForm *form, RowCursor *row, size_t column) {
    const ColumnForm *shape = &form->columns[column];
    if (row->cells[column].kind != CELL_AMOUNT)
        return row->cells[column];
    AmountParts parts = parts_of(row, column);
    Buffer text = {0};
    buffer_append(&text, parts.number);
    for (size_t i = parts.fraction; i < shape->fraction; i++)
        buffer_append(&text, bytes_of_text(i ? form->blanks.digit : form->blanks.mark));
    if (shape->keeps_units)
        buffer_printf(&text, " %s", parts.unit);
    for (size_t i = strlen(parts.unit); shape->keeps_units && i < shape->unit_size; i++)
        buffer_append(&text, bytes_of_text(form->blanks.letter));
    return (Cell){CELL_TEXT, row->cells[column].tone, .text = arena_adopt(&row->arena, &text)};
}
