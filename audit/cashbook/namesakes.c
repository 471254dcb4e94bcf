/* An accountant's column may be headed Fee, Balance or From without being that field of ours. One
 * that no --column names is left unread where it clashes with the rest. */
#include "audit/cashbook/reader.h"
#include "decoders/value/text.h"

static bool has_column(const SheetHeader *header, size_t field) {
    return header->column[field] != NO_COLUMN;
}

static Bytes name_of(const SheetHeader *header, size_t field) {
    return text_trim(header->names->cells[header->column[field]]);
}

/* `reading` is the field as which --column could still read it, or CASH_FIELDS. */
static void leave_out(const Sheet *sheet, SheetHeader *header, size_t field, size_t reading) {
    if (!has_column(header, field))
        return;
    if (reading < CASH_FIELDS)
        header->left_out[field] = lasting_printf("%s=%.*s", sheet->layout->fields[reading].name,
                                                 QUOTED(name_of(header, field)));
    header->column[field] = NO_COLUMN;
}

static void leave_out_namesake(const Sheet *sheet, SheetHeader *header, size_t field,
                               size_t reading) {
    if (header->placed[field] == BY_ITS_NAME)
        leave_out(sheet, header, field, reading);
}

static bool maps_in_or_out(const SheetHeader *header) {
    for (size_t field = CASH_IN; field < CASH_FEE; field++)
        if (header->placed[field] != BY_ITS_NAME)
            return true;
    return false;
}

/* A table has either an amount, or money in and out. */
static void keep_one_layout(const Sheet *sheet, SheetHeader *header) {
    bool maps_amount = header->placed[CASH_AMOUNT] != BY_ITS_NAME ||
                       header->placed[CASH_AMOUNT + 1] != BY_ITS_NAME;
    if (maps_amount && !maps_in_or_out(header)) {
        leave_out(sheet, header, CASH_IN, CASH_FIELDS);
        leave_out(sheet, header, CASH_OUT, CASH_FIELDS);
    }
    for (size_t field = CASH_AMOUNT; field <= CASH_AMOUNT + 1; field++)
        if (has_in_or_out(sheet, header) && header->placed[field] != BY_THE_COMMAND)
            leave_out(sheet, header, field, CASH_FIELDS);
}

/* Where every figure has our own name to the letter, a mixture of units is meant, and an error. */
static void keep_one_unit(const Sheet *sheet, SheetHeader *header) {
    bool is_in_tokens = false;
    bool is_ours = true;
    for (size_t field = CASH_IN; field < CASH_FIELDS; field++) {
        if (!has_column(header, field))
            continue;
        is_in_tokens |= field_is_in_tokens(&sheet->layout->fields[field]);
        is_ours &= header->placed[field] == BY_ITS_NAME &&
                   bytes_are(name_of(header, field), sheet->layout->fields[field].name);
    }
    for (size_t figure = CASH_IN; figure < CASH_FIELDS && is_in_tokens && !is_ours; figure += 2) {
        bool has_rival = has_column(header, figure + 1) ||
                         (figure == CASH_AMOUNT && has_in_or_out(sheet, header)) ||
                         (figure < CASH_FEE && has_column(header, CASH_AMOUNT + 1));
        leave_out_namesake(sheet, header, figure, has_rival ? CASH_FIELDS : figure + 1);
    }
}

/* One slip among hashes is an error, and no reason to drop the column. */
static bool holds_a_hash(const Sheet *sheet, const SheetHeader *header) {
    const CsvRows *rows = &sheet->table.rows;
    for (const CsvRow *row = header->names + 1; row < rows->items + rows->count; row++)
        if (sheet_cell(sheet, &(SheetRow){row, header}, CASH_TX_HASH).size >= 2 * sizeof(Hash))
            return true;
    return false;
}

void leave_out_namesakes(const Sheet *sheet, SheetHeader *header) {
    keep_one_unit(sheet, header);
    keep_one_layout(sheet, header);
    if (has_column(header, CASH_TX_HASH) && !holds_a_hash(sheet, header))
        leave_out_namesake(sheet, header, CASH_TX_HASH, CASH_FIELDS);
    if (has_figure_column(sheet, header, CASH_AMOUNT))
        return;
    if (!sheet->mapping->meanings.count)
        leave_out_namesake(sheet, header, CASH_DIRECTION, CASH_DIRECTION);
    if (!has_column(header, CASH_IN_LEDGER) && !has_column(header, CASH_OUT_LEDGER)) {
        leave_out_namesake(sheet, header, CASH_FROM, CASH_FROM);
        leave_out_namesake(sheet, header, CASH_TO, CASH_TO);
    }
}
