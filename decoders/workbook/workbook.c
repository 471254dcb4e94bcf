/* What a workbook's sheets share: their list, the strings and the number formats. */
#include "decoders/workbook/workbook.h"

#include "decoders/value/text.h"

typedef struct {
    PartReader reader;
    WorkbookFile *book;
    Arena *arena;
    Relationships parts;
    Dict ids;     /* to the index of the part */
    Dict formats; /* from a format's id to what it shows */
    Buffer string;
} BookReader;

static bool is_set(const Element *element, const char *name) {
    const char *value = element_attribute(element, name);
    return strcmp(value, "1") == 0 || strcmp(value, "true") == 0;
}

static bool take_sheet(BookReader *reader, const Element *element, Error *error) {
    Buffer name = {0};
    text_cell_append(&name, bytes_of_text(element_attribute(element, "name")));
    const char *state = element_attribute(element, "state");
    Worksheet sheet = {arena_adopt(lasting(), &name),
                       .is_hidden = *state && strcmp(state, "visible") != 0};
    size_t index = dict_get(&reader->ids, bytes_of_text(element_attribute(element, "id")));
    if (index == DICT_MISSING)
        return FAIL_DAMAGED(error, "it lacks its sheet \"%.100s\"", sheet.name);
    sheet.part = reader->parts.items[index].part;
    if (strcmp(reader->parts.items[index].type, "worksheet") == 0)
        LIST_PUSH(reader->book->sheets, sheet);
    return reader->book->sheets.count <= reader->parts.count ||
           FAIL_DAMAGED(error, "it lists more sheets than it has");
}

static bool take_property(PartReader *base, const Element *element, Error *error) {
    BookReader *reader = (BookReader *)base;
    if (element_is(element, "workbook", "workbookPr"))
        reader->book->counts_from_1904 = is_set(element, "date1904");
    if (element_is(element, "workbook", "calcPr"))
        reader->book->awaits_calculation = is_set(element, "fullCalcOnLoad");
    return !element_is(element, "sheets", "sheet") || take_sheet(reader, element, error);
}

static bool take_string(PartReader *base, const Element *element, Error *error) {
    BookReader *reader = (BookReader *)base;
    if (!element_is(element, "sst", "si"))
        return string_take_run(&reader->string, element, error);
    LIST_PUSH(reader->book->strings, arena_copy(reader->arena, buffer_bytes(&reader->string)));
    reader->string.size = 0;
    return package_spend(reader->book->package, sizeof(Bytes), error);
}

static bool take_style(PartReader *base, const Element *element, Error *error) {
    (void)error;
    BookReader *reader = (BookReader *)base;
    Bytes id = bytes_of_text(element_attribute(element, "numFmtId"));
    if (element_is(element, "numFmts", "numFmt"))
        dict_put(&reader->formats, arena_copy(lasting(), id),
                 shows_by_format_code(element_attribute(element, "formatCode")));
    if (!element_is(element, "cellXfs", "xf"))
        return true;
    uint32_t number = 0;
    size_t own = dict_get(&reader->formats, id);
    Shows built_in = index_parse(id, &number) ? shows_by_format_id(number) : SHOWS_NUMBER;
    LIST_PUSH(reader->book->styles, own == DICT_MISSING ? built_in : (Shows)own);
    return true;
}

static const char *part_of_type(const Relationships *parts, const char *type) {
    FOR_EACH (part, *parts)
        if (strcmp(part->type, type) == 0)
            return part->part;
    return NULL;
}

/* There is nothing to read if `part` is NULL. */
static bool read_part(BookReader *reader, const char *part, PartReader handlers, Error *error) {
    reader->reader = handlers;
    return !part || package_read(reader->book->package, part, &reader->reader, error);
}

static bool find_main_part(Package *package, const char **out, Error *error) {
    Relationships parts = {0};
    if (package_has(package, "mimetype") && package_has(package, "content.xml"))
        return FAIL(error,
                    "it is an OpenDocument file (.ods); save it as .xlsx, or the sheet as CSV");
    if (package_has(package, "xl/workbook.bin"))
        return FAIL(error,
                    "it is a binary workbook (.xlsb); save it as .xlsx, or the sheet as CSV");
    if (package_has(package, "_rels/.rels") && !package_relationships(package, "", &parts, error))
        return false;
    *out = part_of_type(&parts, "officeDocument");
    return (*out && !package_has(package, "word/document.xml")) ||
           FAIL(error, "it is a zip file, and no .xlsx workbook; unpack it with unzip");
}

bool workbook_file_open(Bytes zip, Arena *arena, WorkbookFile *out, Error *error) {
    BookReader reader = {.book = out, .arena = arena};
    const char *main_part = NULL;
    if (!package_open(zip, &out->package, error) ||
        !find_main_part(out->package, &main_part, error) ||
        !package_relationships(out->package, main_part, &reader.parts, error))
        return false;
    FOR_EACH (part, reader.parts)
        dict_put(&reader.ids, bytes_of_text(part->id), (size_t)(part - reader.parts.items));
    return read_part(&reader, main_part, (PartReader){.start = take_property}, error) &&
           (out->sheets.count || FAIL(error, "the workbook has no sheet of cells")) &&
           read_part(&reader, part_of_type(&reader.parts, "styles"),
                     (PartReader){.start = take_style}, error) &&
           read_part(&reader, part_of_type(&reader.parts, "sharedStrings"),
                     (PartReader){.end = take_string}, error);
}

void workbook_file_close(WorkbookFile *book) {
    release(book->package);
    release(book->strings.items);
    release(book->styles.items);
}

static const char *sheet_names(const WorkbookFile *book) {
    enum {
        MOST_NAMED = 50
    };
    Buffer names = {0};
    for (size_t i = 0; i < min_size(book->sheets.count, MOST_NAMED); i++)
        buffer_printf(&names, "%s\"%.*s\"%s", i ? ", " : "",
                      QUOTED(bytes_of_text(book->sheets.items[i].name)),
                      book->sheets.items[i].is_hidden ? " (hidden)" : "");
    buffer_printf(&names, "%s", book->sheets.count > MOST_NAMED ? " and more" : "");
    return arena_adopt(lasting(), &names);
}

/* A hidden sheet counts, since it may hold the rest of the table. */
static bool choose_only_sheet(WorkbookFile *book, const Worksheet **out, Error *error) {
    FOR_EACH (sheet, book->sheets) {
        bool is_empty = false;
        if (book->sheets.count > 1 && !worksheet_is_empty(book, sheet, &is_empty, error))
            return false;
        if (!is_empty && *out)
            return FAIL(error,
                        "the workbook has several sheets: %s; name one after the file, as in "
                        "'FILE.xlsx#%.100s'",
                        sheet_names(book), (*out)->name);
        *out = is_empty ? *out : sheet;
    }
    return *out || FAIL(error, "every sheet of the workbook is empty");
}

/* Case does not matter, nor a space at either end, unless only that tells two sheets apart. No
 * sheet's name holds a *. */
bool workbook_choose_sheet(WorkbookFile *book, const char *name, const Worksheet **out,
                           Error *error) {
    size_t alike = 0;
    *out = NULL;
    if (!name)
        return choose_only_sheet(book, out, error);
    FOR_EACH (sheet, book->sheets) {
        if (strcmp(name, sheet->name) == 0) {
            *out = sheet;
            return true;
        }
        if (!strchr(sheet->name, '*') && text_fits_pattern(text_trim(bytes_of_text(name)),
                                                           text_trim(bytes_of_text(sheet->name)))) {
            *out = sheet;
            alike++;
        }
    }
    return alike == 1 ||
           FAIL(error, "the workbook has no sheet of that name, but %s", sheet_names(book));
}
