#include "decoders/csv/sheet.h"

#include "decoders/csv/table.h"
#include "decoders/dump/syntax.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"
#include "decoders/workbook/workbook.h"

/* "Cur.#2" is the second column that is named "Cur.". Any other name is its own first. */
static Bytes without_ordinal(Bytes name, size_t *ordinal) {
    size_t mark = name.size;
    size_t number = 0;
    *ordinal = 1;
    while (mark && name.size - mark < 4 && is_digit(name.data[mark - 1]))
        mark--;
    for (size_t i = mark; i < name.size; i++)
        number = number * 10 + name.data[i] - '0';
    if (!number || mark < 2 || name.data[mark - 1] != '#')
        return name;
    *ordinal = number;
    return bytes_of(name.data, mark - 1);
}

static bool is_mapped(const Sheet *sheet, Bytes name) {
    FOR_EACH (column, sheet->mapping->columns)
        if ((csv_names_agree(name, bytes_of_text(column->text)) ||
             csv_names_agree(name, without_ordinal(bytes_of_text(column->text), &(size_t){0}))) &&
            sheet_field_named(sheet->layout, bytes_of_text(column->field)) <
                sheet->layout->field_count)
            return true;
    return false;
}

/* A settings file's columns may be meant for other files, so there a plain name is no sign. */
bool sheet_maps_record(const SheetLayout *layout, const Mapping *mapping, const Node *record) {
    FOR_EACH (column, mapping->columns) {
        Bytes rest = bytes_of_text(column->text);
        Bytes outermost = table_take_name(&rest);
        if (sheet_field_named(layout, bytes_of_text(column->field)) == layout->field_count ||
            !(column->is_needed || rest.size))
            continue;
        FOR_CHILDREN (field, record)
            if (csv_names_agree(field->label.name, outermost))
                return true;
    }
    return false;
}

static bool is_common_word(const SheetLayout *layout, size_t field) {
    return layout->common_words &&
           is_one_of(bytes_of_text(layout->fields[field].name), layout->common_words);
}

static bool is_number_or_date(Bytes cell) {
    return cell.size &&
           ((is_digit(cell.data[0]) && is_digit(cell.data[cell.size - 1])) || cell_is_number(cell));
}

/* Common words count only beside an amount's name, and not in a title such as "From, 1 July". */
static bool is_header(const void *context, const CsvRow *row) {
    const Sheet *sheet = context;
    const SheetLayout *layout = sheet->layout;
    size_t known = 0;
    size_t common = 0;
    bool names_an_amount = false;
    bool has_value = false;
    for (const Bytes *cell = row->cells; cell < row->cells + row->count; cell++) {
        size_t field = sheet_field_named(layout, *cell);
        bool is_named = field < layout->field_count;
        if ((is_named && !is_common_word(layout, field)) || is_mapped(sheet, *cell)) {
            known++;
        } else if (is_named) {
            common++;
            names_an_amount |= layout->fields[field].holds == HOLDS_AMOUNT;
        } else {
            has_value |= is_number_or_date(text_trim(*cell));
        }
    }
    return known + (!has_value && (known || names_an_amount) ? common : 0) >= layout->least;
}

static ptrdiff_t find_nth(const CsvRow *names, Bytes name, size_t ordinal) {
    for (size_t i = 0; i < names->count; i++)
        if (csv_names_agree(names->cells[i], name) && !--ordinal)
            return (ptrdiff_t)i;
    return NO_COLUMN;
}

/* A column may itself be called "Invoice #2". */
static ptrdiff_t find_column(const CsvRow *names, const char *given) {
    size_t ordinal = 0;
    Bytes name = without_ordinal(bytes_of_text(given), &ordinal);
    ptrdiff_t column = find_nth(names, bytes_of_text(given), 1);
    return column != NO_COLUMN ? column : find_nth(names, name, ordinal);
}

bool sheet_reads_column(const Sheet *sheet, const SheetHeader *header, size_t column) {
    for (size_t field = 0; field < sheet->layout->field_count; field++)
        if (header->column[field] == (ptrdiff_t)column)
            return true;
    return false;
}

static void place_mapped(const Sheet *sheet, SheetHeader *header) {
    FOR_EACH (given, sheet->mapping->columns) {
        size_t field = sheet_field_named(sheet->layout, bytes_of_text(given->field));
        if (field == sheet->layout->field_count || header->column[field] != NO_COLUMN)
            continue;
        header->column[field] = find_column(header->names, given->text);
        if (header->column[field] == NO_COLUMN)
            continue;
        header->placed[field] = given->is_needed ? BY_THE_COMMAND : BY_A_SETTING;
        given->is_needed = false;
    }
}

static bool reads_a_column_named(const Sheet *sheet, const SheetHeader *header, Bytes name) {
    for (size_t field = 0; field < sheet->layout->field_count; field++)
        if (header->column[field] != NO_COLUMN &&
            csv_names_agree(header->names->cells[header->column[field]], name))
            return true;
    return false;
}

/* A name that --column gives to one field is no longer that of its namesake. */
static void place_namesakes(const Sheet *sheet, SheetHeader *header, bool is_sole) {
    for (size_t field = 0; field < sheet->layout->field_count; field++) {
        const SheetField *own = &sheet->layout->fields[field];
        Bytes name = bytes_of_text(own->name);
        if (header->column[field] == NO_COLUMN &&
            (own->holds == HOLDS_ID || !reads_a_column_named(sheet, header, name)) &&
            (!is_sole || find_nth(header->names, name, 2) == NO_COLUMN))
            header->column[field] = find_nth(header->names, name, 1);
    }
}

static bool check_repeats(const SheetLayout *layout, const SheetHeader *header, Error *error) {
    for (size_t field = 0; field < layout->field_count; field++) {
        const char *name = layout->fields[field].name;
        if (header->column[field] != NO_COLUMN && header->placed[field] == BY_ITS_NAME &&
            find_nth(header->names, bytes_of_text(name), 2) != NO_COLUMN)
            return FAIL(error,
                        "line %" PRIu64
                        ": two columns are named %s; say which, as with --column '%s=%s#2'",
                        header->names->line, name, name, name);
    }
    return true;
}

static bool read_header(Sheet *sheet, const CsvRow *names, Error *error) {
    const SheetLayout *layout = sheet->layout;
    SheetHeader *header = arena_alloc(&sheet->table.arena, sizeof *header);
    *header = (SheetHeader){.names = names};
    for (size_t field = 0; field < MOST_FIELDS; field++)
        header->column[field] = NO_COLUMN;
    LIST_PUSH(sheet->headers, header);
    if (layout->prefers_own_names)
        place_namesakes(sheet, header, true);
    place_mapped(sheet, header);
    place_namesakes(sheet, header, false);
    if (layout->leave_out)
        layout->leave_out(sheet, header);
    return check_repeats(layout, header, error) && sheet_check_units(layout, header, error);
}

/* One date of the other order leaves every ambiguous one in doubt, so the whole table fails. */
static bool check_date_order(const Sheet *sheet, const SheetRow *row, size_t field, Error *error) {
    if (!mapping_has_date_order(sheet->mapping) ||
        sheet->dates.day_comes_first != sheet->dates.month_comes_first)
        return true;
    bool is_day = sheet->mapping->date_order.day_comes_first;
    return FAIL(error, "%s: \"%.*s\" has its %s first, which contradicts --date-order %s",
                sheet_place(sheet, row, sheet->layout->fields[field].name),
                QUOTED(sheet_cell(sheet, row, field)), is_day ? "month" : "day",
                is_day ? "day" : "month");
}

static bool learn_styles(Sheet *sheet, Error *error) {
    sheet->dates = sheet->mapping->date_order;
    FOR_EACH (row, sheet->rows) {
        for (size_t field = 0; field < sheet->layout->field_count; field++) {
            Holds holds = sheet->layout->fields[field].holds;
            Bytes cell = holds >= HOLDS_COUNT ? sheet_cell(sheet, row, field) : (Bytes){0};
            if (cell.size && sheet_cell_is_typed(row, field))
                number_style_learn(&sheet->shown,
                                   holds == HOLDS_AMOUNT ? cell_as_money(cell).digits : cell);
            if (!cell.size || holds != HOLDS_TIME)
                continue;
            date_style_learn(&sheet->dates, cell);
            if (!check_date_order(sheet, row, field, error))
                return false;
        }
    }
    sheet->presumed = sheet->shown;
    /* A locale that separates cells with commas has a decimal point, and so has a database. */
    bool is_workbook = sheet->table.rows.count && sheet->table.rows.items->stored;
    if ((sheet->table.separator == ',' || !sheet->table.separator) && !is_workbook &&
        !sheet->shown.comma_is_decimal)
        sheet->presumed.point_is_decimal = true;
    return true;
}

/* A row's own words may happen to be those of a header, such as "Fee" and "Money out". */
static bool is_new_header(const Sheet *sheet, const SheetRow *row) {
    if (row->source->record || !is_header(sheet, row->source))
        return false;
    for (size_t field = 0; field < sheet->layout->field_count; field++)
        if (sheet->layout->fields[field].holds == HOLDS_AMOUNT &&
            cell_is_number(sheet_cell(sheet, row, field)))
            return false;
    return true;
}

static bool sheet_is_log(const Sheet *sheet) {
    return sheet->may_be_log && sheet->mapping->pattern;
}

static void want_column(TableQuery *query, const SheetField *field, const char *name) {
    LIST_PUSH(query->columns,
              (WantedColumn){bytes_of_text(name),
                             field->holds == HOLDS_COUNT || field->holds == HOLDS_AMOUNT,
                             strcmp(field->name, "memo") == 0, field->holds == HOLDS_TEXT});
}

static bool read_table(Sheet *sheet, Input *input, Error *error) {
    const SheetLayout *layout = sheet->layout;
    TableQuery query = {is_header, sheet,
                        .pattern = sheet_is_log(sheet) ? sheet->mapping->pattern : NULL};
    FOR_EACH (column, sheet->mapping->columns) {
        size_t field = sheet_field_named(layout, bytes_of_text(column->field));
        if (field < layout->field_count)
            want_column(&query, &layout->fields[field], column->text);
    }
    for (size_t field = 0; field < layout->field_count; field++)
        want_column(&query, &layout->fields[field], layout->fields[field].name);
    bool ok = table_read(input, &query, &sheet->table, error);
    release(query.columns.items);
    return ok;
}

static bool is_read(const Sheet *sheet, const SheetHeader *header, const char *name) {
    ptrdiff_t column = find_column(header->names, name);
    return column != NO_COLUMN && sheet_reads_column(sheet, header, (size_t)column);
}

static bool is_default_subaccount(Bytes cell) {
    while (cell.size && text_contains(BYTES("0x"), cell.data[0]))
        cell = bytes_after(cell, 1);
    return !cell.size;
}

/* Its owner alone would be another account. */
static bool check_accounts_whole(const Sheet *sheet, const SheetHeader *header, Error *error) {
    const Bytes ending = BYTES(".subaccount");
    for (size_t i = 0; i < header->names->count; i++) {
        Bytes name = header->names->cells[i];
        if (name.size <= ending.size || sheet_reads_column(sheet, header, i) ||
            !bytes_equal(bytes_after(name, name.size - ending.size), ending))
            continue;
        const char *whole = arena_text(lasting(), bytes_of(name.data, name.size - ending.size));
        if (is_read(sheet, header, whole) ||
            !is_read(sheet, header, lasting_printf("%s.owner", whole)))
            continue;
        FOR_EACH (row, sheet->rows)
            if (row->source->record && i < row->source->count &&
                !is_default_subaccount(row->source->cells[i]))
                return FAIL(error,
                            "line %" PRIu64 ": %s.owner is read, but not %s.subaccount; give "
                            "--column the whole account, as %s",
                            row->source->line, whole, whole, whole);
    }
    return true;
}

bool sheet_read(Sheet *sheet, Input *input, Error *error) {
    const SheetLayout *layout = sheet->layout;
    if (!read_table(sheet, input, error))
        return false;
    for (size_t field = 0; field < layout->field_count && !layout->prefers_own_names; field++)
        sheet->defaults[field] = mapping_value(sheet->mapping, layout->fields[field].name);
    FOR_EACH (row, sheet->table.rows) {
        size_t headers = sheet->headers.count;
        SheetRow under_last = {row, headers ? sheet->headers.items[headers - 1] : NULL};
        if (headers && !is_new_header(sheet, &under_last))
            LIST_PUSH(sheet->rows, under_last);
        else if (!read_header(sheet, row, error))
            return false;
    }
    FOR_EACH (row, sheet->rows)
        if (!sheet_take_stored(sheet, row, error))
            return false;
    if (!learn_styles(sheet, error))
        return false;
    if (sheet->headers.count)
        return check_accounts_whole(sheet, sheet->headers.items[0], error);
    /* An empty list has no names against which to check one. */
    FOR_EACH (column, sheet->mapping->columns)
        column->is_needed &=
            sheet_field_named(layout, bytes_of_text(column->field)) == layout->field_count;
    return true;
}

static bool is_always_table(Bytes head) {
    return !container_named(head);
}

bool sheet_open(Files *files, const char *path, bool is_log, bool *is_windows_1252, Input *out,
                Error *error) {
    return files_open_table(files, path, is_log ? is_always_table : syntax_is_table,
                            is_windows_1252, out, error);
}

bool sheet_read_file(Sheet *sheet, Files *files, const char *path, Error *error) {
    Input input;
    bool ok = sheet_open(files, path, sheet_is_log(sheet), NULL, &input, error) &&
              sheet_read(sheet, &input, error);
    input_close(&input);
    return ok;
}

void sheet_free(Sheet *sheet) {
    csv_table_free(&sheet->table);
    release(sheet->rows.items);
    row_set_clear(&sheet->long_numbers);
}

bool sheet_has(const Sheet *sheet, const SheetHeader *header, size_t field) {
    return header->column[field] != NO_COLUMN || sheet->defaults[field].size;
}

const char *sheet_column_names(const SheetHeader *header) {
    enum {
        MOST_NAMED = 50
    };
    Buffer names = {0};
    for (size_t i = 0; i < min_size(header->names->count, MOST_NAMED); i++)
        buffer_printf(&names, "%s\"%.*s\"", i ? ", " : "",
                      QUOTED(text_trim(header->names->cells[i])));
    buffer_printf(&names, "%s", header->names->count > MOST_NAMED ? " and more" : "");
    return arena_adopt(lasting(), &names);
}

bool sheet_check_width(const SheetRow *row, Error *error) {
    if (row->source->stored && row->source->count > row->header->names->count)
        return FAIL(error, "cell %s is in a column with no header; give that one a name",
                    cell_name(row->source->line, row->source->count - 1).text);
    return row->source->count <= row->header->names->count ||
           FAIL(error,
                "the row has %zu cells, but the header names %zu; put a cell that holds the "
                "separator in quotes",
                row->source->count, row->header->names->count);
}
