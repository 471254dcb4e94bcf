/* Where a field stands: in the layout, and in the file. */
#include "decoders/csv/sheet.h"
#include "decoders/workbook/workbook.h"

size_t sheet_field_named(const SheetLayout *layout, Bytes name) {
    uint8_t initial = csv_initial(name);
    for (size_t field = 0; field < layout->field_count; field++) {
        const char *own = layout->fields[field].name;
        if ((uint8_t)own[0] == initial && csv_names_agree(name, bytes_of_text(own)))
            return field;
    }
    return layout->field_count;
}

static const char *place_in_records(const Sheet *sheet, const SheetRow *row, ptrdiff_t column) {
    const CsvRow *source = row->source;
    const CsvRows *all = &sheet->table.rows;
    Buffer place = {0};
    buffer_printf(&place, "line %" PRIu64, source->line);
    if ((source->record > 1 && source[-1].line == source->line) ||
        (source->record + 1 < all->count && source[1].line == source->line))
        buffer_printf(&place, ", record %zu", source->record);
    if (column != NO_COLUMN)
        buffer_printf(&place, ", field %.*s", QUOTED(row->header->names->cells[column]));
    return arena_adopt(lasting(), &place);
}

const char *sheet_place(const Sheet *sheet, const SheetRow *row, const char *field) {
    size_t index =
        field ? sheet_field_named(sheet->layout, bytes_of_text(field)) : sheet->layout->field_count;
    ptrdiff_t column = index < sheet->layout->field_count ? row->header->column[index] : NO_COLUMN;
    if (row->source->record)
        return place_in_records(sheet, row, column);
    uint64_t line = row->source->line;
    if (column == NO_COLUMN)
        return lasting_printf("line %" PRIu64, line);
    return row->source->stored ? lasting_printf("line %" PRIu64 ", cell %s", line,
                                                cell_name(line, (size_t)column).text)
                               : lasting_printf("line %" PRIu64 ", column %s", line,
                                                cell_name(0, (size_t)column).text);
}
