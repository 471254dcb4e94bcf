/* Which sheet each line goes to. Before the first part, that is the summary. In a part, the lines
 * of a section stand with its table, and sections without one share a sheet named for the part. */
#include "reports/writers/writers.h"
#include "reports/xlsx/plan.h"
#include "reports/xlsx/xlsx.h"

enum {
    LABEL_WIDTH = 24,
    SIGNATURE_LINES = 2,
    MOST_NOTES_ABOVE = 40 /* more would bury the table */
};

typedef struct {
    Presenter presenter;
    FILE *stream;
    const char *path;
    Book book;
    const char *part;    /* NULL before the first */
    const char *heading; /* of the section */
    Tab prose;           /* the summary, or the part's */
    Tab table;           /* the section's latest */
    Notes waiting;       /* for the section's next table */
} Workbook;

static Tab add_prose_sheet(Book *book, const char *name) {
    Tab sheet = tab_add(book, name);
    sheet.last_column = 1;
    xlsx_check(worksheet_set_column(sheet.cells, 0, 0, LABEL_WIDTH - 1, NULL));
    xlsx_check(worksheet_set_column(sheet.cells, 1, 1, PAGE_WIDTH - LABEL_WIDTH - 1, NULL));
    worksheet_gridlines(sheet.cells, LXW_HIDE_ALL_GRIDLINES);
    tab_set_up_printing(&sheet, "", "", true);
    return sheet;
}

static void write_prose(Workbook *workbook, Note note) {
    Tab *sheet = &workbook->prose;
    if (!sheet->cells)
        *sheet = add_prose_sheet(&workbook->book, workbook->part ? workbook->part : "Summary");
    if (sheet->row >= SHEET_ROWS - 2)
        return; /* the tables still hold it all */
    if (note.style.kind < STYLE_PROSE) {
        tab_write_across(sheet, note);
        return;
    }
    bool is_signature = note.style.kind == STYLE_SIGNATURE;
    tab_set_height(sheet,
                   max_u64(lines_of_text(note.label ? note.label : "", LABEL_WIDTH * 7 / 8),
                           is_signature ? SIGNATURE_LINES
                                        : lines_of_text(note.text, PAGE_WIDTH - LABEL_WIDTH - 1)));
    if (note.label)
        tab_write_text(sheet, 0, note.label,
                       (Style){.kind = is_signature ? STYLE_SIGNATURE : STYLE_LABEL});
    tab_write_text(sheet, 1, note.text, note.style);
    sheet->row++;
}

/* Those that no table follows go under the section's last one, if it had any. */
static void write_waiting(Workbook *workbook) {
    workbook->table.row++;
    FOR_EACH (note, workbook->waiting) {
        if (workbook->table.cells)
            tab_write_across(&workbook->table, *note);
        else
            write_prose(workbook, *note);
    }
    workbook->waiting.count = 0;
    workbook->table = (Tab){0};
}

static void add_note(Presenter *out, const char *label, const char *text, Style style) {
    Workbook *workbook = (Workbook *)out;
    if (workbook->part)
        LIST_PUSH(workbook->waiting, (Note){label ? lasting_printf("%s", label) : NULL,
                                            lasting_printf("%s", text), style});
    else
        write_prose(workbook, (Note){label, text, style});
}

static void write_conclusion(Presenter *out, const char *subject, Cell state,
                             const char *sentence) {
    ((Workbook *)out)->book.subject = subject;
    add_note(out, NULL, subject, (Style){.kind = STYLE_TITLE});
    add_note(out, "Result", state.text, (Style){STYLE_PROSE, .tone = state.tone});
    add_note(out, "Conclusion", sentence, (Style){.kind = STYLE_PROSE});
}

static void write_part(Presenter *out, const char *name) {
    Workbook *workbook = (Workbook *)out;
    write_waiting(workbook);
    workbook->part = name;
    workbook->book.is_workpaper = true;
    workbook->prose = (Tab){0};
}

static void write_section(Presenter *out, const char *title) {
    write_waiting((Workbook *)out);
    ((Workbook *)out)->heading = title;
    add_note(out, NULL, title, (Style){.kind = STYLE_HEADING});
}

static void write_entry(Presenter *out, const char *title, Cell state) {
    add_note(out, NULL, state.kind ? lasting_printf("%s: %s", title, state.text) : title,
             (Style){STYLE_LABEL, .tone = state.tone});
}

static void write_line(Presenter *out, const char *label, Cell cell) {
    add_note(
        out, label, in_words(cell),
        (Style){cell.kind == CELL_SIGNATURE ? STYLE_SIGNATURE : STYLE_PROSE, .tone = cell.tone});
}

static void write_tiles(Presenter *out, const Table *table) {
    for (RowCursor row = {.table = table}; next_row(&row);)
        SAY(out, row_text(&row, 0), "%s%s%s", row_text(&row, 1), row.cells[2].kind ? ": " : "",
            row_text(&row, 2));
}

static void write_rows(Workbook *workbook, const Table *table) {
    Notes *notes = &workbook->waiting;
    const char *name = NULL;
    if (notes->count > MOST_NOTES_ABOVE)
        write_waiting(workbook);
    /* A heading alone is left to the top of the page, so that the header is the first row. */
    if (notes->count == 1 && notes->items[0].style.kind == STYLE_HEADING)
        notes->count = 0;
    Tab last = write_table_sheets(&workbook->book, table, workbook->heading, notes, &name);
    notes->count = 0;
    if (workbook->part)
        workbook->table = last;
    else
        SAY(&workbook->presenter, NULL, "See the sheet \"%s\".", name);
}

static void write_table(Presenter *out, const Table *table) {
    if (table->layout == LAYOUT_TILES)
        write_tiles(out, table);
    else if (table->layout == LAYOUT_ROWS && table->row_count)
        write_rows((Workbook *)out, table->as_sheet ? table->as_sheet : table);
}

static void finish(Presenter *out) {
    Workbook *workbook = (Workbook *)out;
    InputFile file = {.location = workbook->path};
    Input checked;
    Input copied;
    Error error;
    write_waiting(workbook);
    lxw_workbook *closing = workbook->book.file;
    workbook->book.file = NULL;
    xlsx_check(workbook_close(closing));
    if (!input_file_read(&file, -1, false, &checked, &error) || !xlsx_is_whole(&checked, &error) ||
        !input_file_read(&file, -1, false, &copied, &error) ||
        !input_drain(&copied, workbook->stream, &error))
        heap_abandon(&error);
    input_close(&checked);
    input_close(&copied);
}

static void discard(void *holder) {
    lxw_workbook_free(((Workbook *)holder)->book.file);
}

Presenter *xlsx_presenter(FILE *stream, uint64_t time) {
    Staged *folder = NULL;
    Error error;
    if (!stage_scratch_folder(&folder, &error))
        heap_abandon(&error);
    Workbook *workbook = allocate_holder(sizeof *workbook, discard);
    *workbook = (Workbook){{write_conclusion, write_section, write_entry, write_line, write_table,
                            finish, .part = write_part},
                           stream,
                           lasting_printf("%s/workbook", folder->temporary),
                           .heading = ""};
    lxw_workbook_options options = {.constant_memory = LXW_TRUE, .tmpdir = folder->temporary};
    workbook->book.file = xlsx_made(workbook_new_opt(workbook->path, &options));
    xlsx_check(workbook_set_properties(
        workbook->book.file, &(lxw_doc_properties){.created = (time_t)(time / SECOND) + 1}));
    book_set_font(&workbook->book);
    return &workbook->presenter;
}
