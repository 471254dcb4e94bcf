/* The cells of one sheet (ECMA-376 part 1, 18.3.1). */
#include "decoders/value/text.h"
#include "decoders/workbook/workbook.h"

enum {
    SHEET_COLUMNS = 16384
};

typedef struct {
    PartReader reader;
    WorkbookFile *book;
    Arena *arena;
    WorksheetCells *out;
    bool has_data;
    CellPlace next; /* of a cell that does not say where it is */

    WorkbookCell cell; /* the open one */
    size_t type;
    Shows shows;
    bool has_value;
    Buffer value;
    Buffer text;
} CellReader;

enum {
    TYPE_NUMBER,
    TYPE_SHARED,
    TYPE_INLINE,
    TYPE_STRING,
    TYPE_BOOLEAN,
    TYPE_ERROR,
    TYPE_DATE
};

static const char *const type_names[] = {"n", "s", "inlineStr", "str", "b", "e", "d"};

CellName cell_name(uint64_t row, size_t column) {
    CellName name = {0};
    char letters[8] = "";
    char *first = letters + sizeof letters - 1;
    for (size_t rest = column + 1; rest && first > letters; rest = (rest - 1) / 26)
        *--first = (char)('A' + (rest - 1) % 26);
    snprintf(name.text, sizeof name.text, "%s%.0" PRIu64, first, row);
    return name;
}

static bool place_parse(Bytes name, CellPlace *out) {
    uint32_t column = 0;
    for (; name.size && is_letter(name.data[0]) && column <= SHEET_COLUMNS;
         name = bytes_after(name, 1))
        column = column * 26 + to_lower(name.data[0]) - 'a' + 1;
    out->column = column - 1;
    return out->column < SHEET_COLUMNS && index_parse(name, &out->row);
}

static bool fail_cell(const CellReader *reader, const char *fault, Error *error) {
    return FAIL_DAMAGED(error, "cell %s %s",
                        cell_name(reader->cell.place.row, reader->cell.place.column).text, fault);
}

static bool start_row(CellReader *reader, const Element *element, Error *error) {
    Bytes given = bytes_of_text(element_attribute(element, "r"));
    uint32_t last = reader->next.row;
    reader->next = (CellPlace){.row = last + 1};
    return ((!given.size || index_parse(given, &reader->next.row)) && reader->next.row > last) ||
           FAIL_DAMAGED(error, "the row after row %" PRIu32 " is out of order", last);
}

static bool start_cell(CellReader *reader, const Element *element, Error *error) {
    Bytes name = bytes_of_text(element_attribute(element, "r"));
    Bytes style = bytes_of_text(element_attribute(element, "s"));
    const char *type = element_attribute(element, "t");
    CellPlace place = reader->next;
    uint32_t index = 0;
    reader->cell = (WorkbookCell){.place = place};
    if ((name.size && !place_parse(name, &place)) || !place.row || place.row != reader->next.row ||
        place.column < reader->next.column || place.column >= SHEET_COLUMNS)
        return fail_cell(reader, "or the next is out of order", error);
    reader->cell.place = place;
    reader->next.column = place.column + 1;
    reader->has_value = false;
    reader->value.size = reader->text.size = 0;
    for (reader->type = 0; *type && strcmp(type, type_names[reader->type]) != 0;)
        if (++reader->type == COUNT_OF(type_names))
            return fail_cell(reader, "is of no known type", error);
    if (style.size &&
        (!index_parse(style, &index) || (index && index >= reader->book->styles.count)))
        return fail_cell(reader, "has a style that does not exist", error);
    reader->shows = reader->book->styles.count ? reader->book->styles.items[index] : SHOWS_NUMBER;
    return true;
}

static bool take_merged(CellReader *reader, const char *given, Error *error) {
    const char *colon = strchr(given, ':');
    CellRange range;
    if (!colon)
        return true;
    if (!place_parse(bytes_of(given, (size_t)(colon - given)), &range.first) ||
        !place_parse(bytes_of_text(colon + 1), &range.last))
        return FAIL_DAMAGED(error, "\"%.40s\" is no range of cells", given);
    LIST_PUSH(reader->out->merged, range);
    return true;
}

static bool on_start(PartReader *base, const Element *element, Error *error) {
    CellReader *reader = (CellReader *)base;
    if (element_is(element, "row", "c"))
        return start_cell(reader, element, error);
    if (element_is(element, "sheetData", "row"))
        return start_row(reader, element, error);
    reader->has_data |= element_is(element, "worksheet", "sheetData");
    return !element_is(element, "mergeCells", "mergeCell") ||
           take_merged(reader, element_attribute(element, "ref"), error);
}

/* Into the reader's text, but for a shared string. */
static bool convert_value(CellReader *reader, Error *error) {
    const WorkbookFile *book = reader->book;
    Bytes value = text_trim(buffer_bytes(&reader->value));
    uint32_t index = 0;
    switch (reader->type) {
    case TYPE_NUMBER:
        reader->cell.stored = reader->shows == SHOWS_NUMBER ? STORED_NUMBER : STORED_TEXT;
        return number_cell_append(&reader->text, value, reader->shows, book->counts_from_1904) ||
               fail_cell(reader, "holds no number, though it says so", error);
    case TYPE_SHARED:
        if (!index_parse(value, &index) || index >= book->strings.count)
            return fail_cell(reader, "has a text that does not exist", error);
        reader->cell.text = book->strings.items[index];
        return package_spend(book->package, reader->cell.text.size, error);
    case TYPE_BOOLEAN:
        buffer_append(&reader->text, bytes_are(value, "1") || bytes_are(value, "true")
                                         ? BYTES("TRUE")
                                         : BYTES("FALSE"));
        return true;
    case TYPE_DATE:
        date_cell_append(&reader->text, value, reader->shows);
        return true;
    default:
        reader->cell.stored = reader->type == TYPE_ERROR ? STORED_ERROR : STORED_TEXT;
        text_cell_append(&reader->text, buffer_bytes(&reader->value));
        return true;
    }
}

static bool end_cell(CellReader *reader, Error *error) {
    WorkbookCell *cell = &reader->cell;
    if (reader->value.size && !reader->text.size && !convert_value(reader, error))
        return false;
    if (reader->text.size)
        cell->text = arena_copy(reader->arena, buffer_bytes(&reader->text));
    /* Only a formula that gives text can have an empty value. */
    bool gives_text = reader->type == TYPE_STRING || reader->type == TYPE_INLINE;
    if (cell->is_formula && !reader->value.size && !(gives_text && reader->has_value))
        *cell = (WorkbookCell){cell->place, STORED_NO_VALUE, true, BYTES("=")};
    if (cell->text.size)
        LIST_PUSH(reader->out->cells, *cell);
    return true;
}

static bool on_end(PartReader *base, const Element *element, Error *error) {
    CellReader *reader = (CellReader *)base;
    if (element_is(element, "row", "c"))
        return end_cell(reader, error);
    if (element_is(element, "c", "v")) {
        reader->has_value = true;
        reader->value.size = 0;
        buffer_append(&reader->value, element->text);
        return true;
    }
    reader->has_value |= element_is(element, "c", "is");
    reader->cell.is_formula |= element_is(element, "c", "f");
    return string_take_run(&reader->text, element, error);
}

/* XlsxWriter and its kind store 0 for every formula, and ask for a calculation. */
static void doubt_zeros(WorksheetCells *sheet) {
    FOR_EACH (cell, sheet->cells)
        if (cell->is_formula && !bytes_are(cell->text, "0") && !bytes_are(cell->text, "0%") &&
            !bytes_are(cell->text, "00:00:00"))
            return;
    FOR_EACH (cell, sheet->cells)
        cell->stored = cell->is_formula ? STORED_NO_VALUE : cell->stored;
}

bool worksheet_read(WorkbookFile *book, const Worksheet *sheet, Arena *arena, WorksheetCells *out,
                    Error *error) {
    CellReader reader = {{.start = on_start, .end = on_end}, book, arena, .out = out};
    if (!package_read(book->package, sheet->part, &reader.reader, error))
        return false;
    if (book->awaits_calculation)
        doubt_zeros(out);
    return reader.has_data || FAIL_DAMAGED(error, "%s is no sheet", sheet->part);
}

static bool stop_at_content(PartReader *reader, const Element *element, Error *error) {
    (void)error;
    reader->is_done = strcmp(element->parent, "c") == 0;
    return true;
}

bool worksheet_is_empty(WorkbookFile *book, const Worksheet *sheet, bool *out, Error *error) {
    PartReader reader = {.start = stop_at_content};
    bool ok = package_read(book->package, sheet->part, &reader, error);
    *out = !reader.is_done;
    return ok;
}

bool index_parse(Bytes text, uint32_t *out) {
    uint64_t index = 0;
    for (size_t i = 0; i < text.size; i++) {
        index = index * 10 + text.data[i] - '0';
        if (!is_digit(text.data[i]) || index > UINT32_MAX)
            return false;
    }
    *out = (uint32_t)index;
    return text.size > 0;
}

bool string_take_run(Buffer *string, const Element *element, Error *error) {
    if (element_is(element, "si", "t") || element_is(element, "is", "t") ||
        element_is(element, "r", "t"))
        text_cell_append(string, element->text);
    return string->size <= LIMIT_WORKBOOK_TEXT_BYTES ||
           FAIL(error, "a cell's text is longer than the limit of %d MiB",
                LIMIT_WORKBOOK_TEXT_BYTES / MEBIBYTE);
}
