#include "reports/views/tables.h"

#include "decoders/value/text.h"

void add_clause(Buffer *text, size_t count, const char *one, const char *many) {
    if (count)
        buffer_printf(text, "%s%zu %s", text->size ? ", " : "", count, count == 1 ? one : many);
}

void add_table_faults(Buffer *text, size_t wrong_totals, const Skipped *skipped) {
    add_clause(text, wrong_totals, "total does not add up", "totals do not add up");
    add_clause(text, skipped->unchecked.count, "row was NOT CHECKED", "rows were NOT CHECKED");
}

const char *ignored_rows_in_words(const Skipped *skipped) {
    return skipped->ignored_rows
               ? lasting_printf(" --ignore-token left out %zu row%s.", skipped->ignored_rows,
                                plural(skipped->ignored_rows))
               : "";
}

Cell cell_difference_subject(const Difference *difference) {
    if (difference->scope == CLAIM_OF_ACCOUNT)
        return (Cell){CELL_ACCOUNT, .account = difference->account};
    return cell_text(difference->name ? difference->name->text
                                      : lasting_printf("all the company's %s",
                                                       in_words(cell_token(difference->ledger))));
}

static const char *columns_in_words(const Skipped *skipped) {
    Buffer names = {0};
    FOR_EACH (name, skipped->columns)
        buffer_printf(&names, "%s\"%s\"", names.size ? ", " : "", *name);
    FOR_EACH (reading, skipped->readings) {
        if (reading == skipped->readings.items)
            buffer_printf(&names, "; if the headers mean what they seem to, add");
        shell_append_option(&names, "--column", *reading);
    }
    return lasting_printf("the column%s %s", plural(skipped->columns.count),
                          arena_adopt(lasting(), &names));
}

void present_reading(Presenter *out, const Skipped *skipped) {
    if (skipped->totals)
        SAY(out, "Footed", "%zu total%s up", skipped->totals,
            skipped->totals == 1 ? " adds" : "s add");
    if (skipped->columns.count)
        SAY(out, "Not read", "%s", columns_in_words(skipped));
}

static void push_totals(Cells *cells, const BalanceClaims *claims) {
    FOR_EACH (total, claims->wrong_totals) {
        LIST_PUSH(*cells, cell_number(total->line));
        LIST_PUSH(*cells, cell_amount(total->stated, &total->unit));
        LIST_PUSH(*cells, cell_amount(total->sum, &total->unit));
        LIST_PUSH(*cells, cell_text(claims->skipped.path));
    }
}

void present_wrong_totals(Presenter *out, const BalanceClaims *opening,
                          const BalanceClaims *closing) {
    static const TableColumn columns[] = {{NULL, "Line", ROLE_NUMBER},
                                          {NULL, "It says", ROLE_NUMBER},
                                          {NULL, "The rows come to", ROLE_NUMBER},
                                          {NULL, "File", ROLE_WIDE}};
    Cells cells = {0};
    if (opening)
        push_totals(&cells, opening);
    push_totals(&cells, closing);
    size_t count = cells.count / COUNT_OF(columns);
    if (!count)
        return;
    SECTION(out, "Totals that do not add up: %zu", count);
    out->table(out, &(Table){COLUMNS(columns), count, .rows = cells.items, .name = "wrong-totals"});
}

static void fill_unchecked(const Table *table, size_t row, Cell *cells, Arena *arena) {
    (void)arena;
    const UncheckedRow *unchecked = (const UncheckedRow *)table->rows + row;
    cells[0] = cell_number(unchecked->line);
    cells[1] = cell_text(unchecked->file);
    cells[2] = cell_text(unchecked->reason);
}

void present_unchecked(Presenter *out, const Skipped *skipped) {
    static const TableColumn columns[] = {
        {NULL, "Line", ROLE_NUMBER}, {NULL, "File", ROLE_WIDE}, {NULL, "Why", ROLE_DETAIL}};
    if (!skipped->unchecked.count)
        return;
    SECTION(out, "Rows that were not checked: %zu", skipped->unchecked.count);
    out->table(out, &(Table){COLUMNS(columns), skipped->unchecked.count, fill_unchecked,
                             skipped->unchecked.items, .name = "unchecked-rows"});
}

static const char *place_of(const char *file, uint64_t line) {
    return lasting_printf("%s, line %" PRIu64, file, line);
}

void check_wrong_totals(Checklist *list, const char *group, const BalanceClaims *claims) {
    FOR_EACH (total, claims->wrong_totals)
        check_add(list, group, place_of(claims->skipped.path, total->line), false, "total",
                  lasting_printf("the total says %s, but the rows come to %s",
                                 in_words(cell_amount(total->stated, &total->unit)),
                                 in_words(cell_amount(total->sum, &total->unit))));
}

void check_skipped(Checklist *list, const char *group, const Skipped *skipped) {
    FOR_EACH (row, skipped->unchecked)
        check_add(list, group, place_of(row->file, row->line), false, "unchecked_row", row->reason);
    if (skipped->columns.count)
        check_add(list, group, "ignored columns", true, "ignored_columns",
                  lasting_printf("not read: %s", columns_in_words(skipped)))
            ->state = CHECK_SKIPPED;
}
